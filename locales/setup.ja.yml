ja:
  bio: "このフォーラムの AI アシスタントです。人間ではありません。メンションやメッセージをいただければ、ここの投稿をもとにお答えします。間違えることもあるため、出典をご確認ください。"
  badge: "フォーラムの AI アシスタントと初めて会話しました"
  privacy:
    provider: "[モデルの提供元]"
    wording: "このフォーラムには AI アシスタント @%{bot} がいます。質問したとき、または自動返信の対象となる場所に投稿したとき、本文、ユーザー名、添付ファイル、前後の会話、関連する投稿が、回答の作成のために %{provider} に送信されます。検索対象のカテゴリの投稿も、索引の作成のために提供元へ送信されることがあります。個人メッセージとチャットはアシスタントのサーバーに渡されますが、アシスタントに関係しないものは破棄されます。アシスタントとの会話はそのサーバーに %{days} 日間保存され、パネルでの会話はご自身で削除できます。回答は AI が作成したもので、誤りを含むことがあります。"
  checks:
    forum: "フォーラム"
    server: "サーバー"
    bot: "ボット"
    keys: "キー"
    rights: "権限"
    webhook: "Webhook"
    sign_in: "サインイン"
    theme: "テーマ"
    model: "モデル"
    embeddings: "埋め込み"
  doctor:
    skipped:
      message: "先のチェックが失敗したため、試していません。"
    broke_off:
      message: "チェックが中断されました: %{reason}"
      fix: "もう一度お試しください。直らない場合は、フォーラムとサーバーのログを確認してください。"
    not_set:
      message: "%{name} が設定されていません。"
      fix: "`docent setup` を実行してから、サーバーを再起動してください。"
    forum_ok:
      message: "%{title} は %{url} で応答しています。"
    forum_unreachable:
      message: "%{url} で Discourse フォーラムが応答しません: %{reason}"
      fix: "DISCOURSE_URL をブラウザーに表示されるアドレスにし、フォーラムの手前のファイアウォールでこのマシンを許可してください。"
    server_ok:
      message: "Docent は %{url} で応答しています。"
    server_unreachable:
      message: "%{url} から応答がありません: %{reason}"
      fix: "`docent serve` を起動し、そのアドレスの DNS、証明書、プロキシを確認してください。"
    server_is_other:
      message: "%{url} で応答しているのは Docent ではありません (HTTP %{status})。"
      fix: "`docent serve` を起動し、プロキシの転送先を DOCENT_HOST と DOCENT_PORT にしてください。"
    server_not_https:
      message: "フォーラムが HTTPS のため、ブラウザーは %{url} に接続しません。"
      fix: "サーバーを HTTPS にし、新しいアドレスで `docent setup --url` を実行してください。"
    server_outdated:
      message: "稼働中のサーバーは現在の %{name} を使っていません。"
      fix: "同じ環境ファイルでサーバーを再起動してください。"
    route_blocked:
      message: "%{path} への POST が HTTP %{status} になりました。"
      fix: "プロキシとファイアウォールで、すべてのパスとメソッドを Docent に通してください。"
    bot_ok:
      message: "@%{username} のキーは有効で、信頼レベルは 4、スタッフではありません。"
    bot_refused:
      message: "フォーラムが @%{username} の DOCENT_BOT_KEY を拒否しました。"
      fix: "アカウントが凍結または無効化されている場合は解除してください。それ以外は `docent setup` を実行してから、サーバーを再起動してください。"
    bot_is_staff:
      message: "@%{username} はスタッフのため、キーが盗まれるとその権限も奪われます。"
      fix: "ロールを外すか、アンインストールして `docent setup` にアカウントを作成させてください。"
    bot_trust_level:
      message: "@%{username} の信頼レベルは %{level} のため、投稿が保留または拒否されることがあります。"
      fix: "`docent setup` を実行してください。"
    key_ok:
      message: "%{name} は有効で、必要なスコープだけを持っています。"
    key_refused:
      message: "フォーラムが %{name} を拒否しました。"
      fix: "`docent setup` を実行してから、サーバーを再起動してください。"
    key_lacks:
      message: "%{name} に %{scopes} がありません。"
      fix: "`docent setup` を実行してから、サーバーを再起動してください。"
    key_wide:
      message: "%{name} には Docent に必要な以上の権限があります。"
      fix: "`docent setup` を実行してから、サーバーを再起動してください。"
    rights_ok:
      message: "ボットには、有効な機能に必要な権限があります。"
    cannot_whisper:
      message: "ささやきが有効ですが、ボットはささやけません。"
      fix: "`docent setup` を実行してください。"
    cannot_chat:
      message: "ボットはチャットを使えません。"
      fix: "ボットのグループをサイト設定 chat_allowed_groups に追加するか、replies.chat をオフにしてください。"
    no_badge:
      message: "%{name} というバッジがフォーラムの一覧にありません。"
      fix: "`docent setup` を実行し、バッジ機能とこのバッジが有効か確認してください。"
    no_group:
      message: "フォーラムに %{name} というグループはありません。"
      fix: "replies.handOver.groups を修正してください。"
    cannot_message:
      message: "ボットはグループ %{name} にメッセージを送れないため、引き継ぎができません。"
      fix: "グループの設定の「交流」で全員がメッセージを送れるようにするか、replies.handOver.groups で別のグループを選んでください。"
    cannot_see:
      message: "カテゴリ %{id} は自動返信が有効ですが、ボットから見えません。"
      fix: "カテゴリのセキュリティ設定で、ボットのグループに閲覧と返信を許可してください。カテゴリが削除済みなら、自動返信をオフにしてください。"
    cannot_reply:
      message: "カテゴリ %{name} は自動返信が有効ですが、ボットは返信できません。"
      fix: "カテゴリのセキュリティ設定で、ボットのグループに返信を許可してください。"
    webhook_ok:
      message: "フォーラムでの変更がサーバーに届きました。"
    webhook_lost:
      message: "フォーラムでの変更が %{seconds} 秒以内にサーバーに届きませんでした。"
      fix: "`docent setup` を実行してください。何も変わらない場合は %{forum}/admin/api/web_hooks でイベントを確認し、サーバーと同じデータフォルダーで診断を実行してください。"
    sign_in_ok:
      message: "ボットは、メンバーのブラウザーと同じ方法でサインインできました。"
    sign_in_off:
      message: "サイト設定 enable_discourse_connect_provider がオフです。"
      fix: "`docent setup` を実行してください。"
    sign_in_no_secret:
      message: "サイト設定 discourse_connect_provider_secrets に、このサーバーのホストとシークレットがありません。"
      fix: "`docent setup` を実行してください。"
    sign_in_origin:
      message: "サーバーが %{origin} のページからの呼び出しを許可していません。"
      fix: "現在の DISCOURSE_URL でサーバーを再起動し、プロキシが Access-Control ヘッダーを変更しないようにしてください。"
    sign_in_refused:
      message: "サーバーがフォーラムの応答を拒否しました (HTTP %{status})。"
      fix: "現在のキーを読み込むようにサーバーを再起動し、ログを確認してください。"
    theme_ok:
      message: "フォーラムの既定のテーマが、このサーバーを指すコンポーネントを読み込んでいます。"
    theme_absent:
      message: "フォーラムの既定のテーマがコンポーネントを読み込んでいません。"
      fix: "`docent setup` を実行してください。何も変わらない場合は、管理画面の「テーマとコンポーネント」でコンポーネントを有効にし、既定のテーマに追加してください。"
    theme_elsewhere:
      message: "コンポーネントの server_url は「%{found}」です。"
      fix: "管理画面の「テーマとコンポーネント」で %{url} に設定してください。"
    answers:
      message: "%{model} は応答しています。"
    no_model:
      message: "モデルが設定されていないため、回答は抜粋とリンクだけになります。"
      fix: "環境ファイルに提供元のキー (OPENAI_API_KEY など) を書き、サーバーを再起動してください。"
    half_configured:
      message: "設定が不完全です。%{reason}"
      fix: "足りないものを追加し、サーバーを再起動してください。"
    model_bad_key:
      message: "%{model} のキーが拒否されました: %{reason}"
      fix: "環境ファイルに有効なキーを書き、サーバーを再起動してください。"
    model_no_credit:
      message: "%{model} のアカウントに残高がありません: %{reason}"
      fix: "提供元で残高を追加するか、上限を引き上げてください。"
    model_failed:
      message: "%{model} が応答しませんでした: %{reason}"
      fix: "モデル名と提供元のアドレス、提供元が稼働しているかを確認してください。"
    budget:
      message: "支出の上限に達したため、%{model} を呼び出せません。"
      fix: "budget の設定で上限を引き上げるか、リセットをお待ちください。"
    no_embeddings:
      message: "埋め込みモデルが設定されていないため、検索はキーワードのみで行います。"
    embeddings_failed:
      message: "%{model} が埋め込みを返しませんでした: %{reason}"
      fix: "DOCENT_EMBEDDING_MODEL、DOCENT_EMBEDDING_URL とそのキーを確認するか、DOCENT_EMBEDDING_MODEL=off にしてください。"
