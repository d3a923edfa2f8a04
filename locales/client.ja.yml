ja:
  launcher:
    label: "%{name} に質問"
  panel:
    default_name: "アシスタント"
    ai: "AI"
    new: "新しい会話"
    close: "閉じる"
    back: "会話に戻る"
    cancel: "キャンセル"
    loading: "読み込み中…"
    caution: "回答は AI が生成したもので、誤りを含むことがあります。"
    no_model: "AI モデルが未設定のため、フォーラムの内容を引用して回答します。"
    paused: "アシスタントは一時停止中です。"
    no_access: "このアカウントではアシスタントを利用できません。フォーラムのスタッフにご相談ください。"
  welcome:
    greeting: "こんにちは、AI アシスタントの %{name} です。このフォーラムをもとに、投稿へのリンクを添えて回答します。"
    summarise: "このトピックを要約して"
    provider: "入力内容は回答の生成のため %{provider} に送信されます。"
    no_provider: "入力内容が AI プロバイダーに送信されることはありません。"
    readers: "この会話は、あなたとこのフォーラムの管理者が閲覧できます。"
  composer:
    label: "質問"
    placeholder: "質問を入力…"
    send: "送信"
    stop: "回答を停止"
    empty: "質問を入力してください。"
    too_long: "質問は %{max} 文字までです。%{excess} 文字減らしてください。"
  pictures:
    add: "画像を追加"
    remove: "この画像を削除"
    too_many: "画像は 1 つの質問に %{max} 枚までです。"
    unreadable: "「%{name}」を画像として読み込めませんでした。"
  transcript:
    label: "会話"
    you: "あなた"
    earlier: "以前のメッセージを表示"
    jump: "最新のメッセージへ移動"
  activity:
    thinking: "考えています"
    searching: "フォーラムを検索しています"
    reading: "読んでいます"
    tool: "ツールを使用しています"
    reconnecting: "再接続しています"
  announce:
    answering: "回答を作成しています。"
  answer:
    copy: "回答をコピー"
    copy_code: "コピー"
    copied: "コピーしました"
    copy_failed: "コピーできませんでした"
    retry: "再試行"
    stopped: "停止しました"
    image: "画像"
    helpful: "役に立った"
    unhelpful: "役に立たなかった"
  quota:
    questions: "残りの質問数：%{left}（%{time} にリセット）"
    tokens: "残りのトークン数：%{left}（%{time} にリセット）"
  sources:
    cited: "出典"
    related: "関連する投稿"
    more: "その他の関連する投稿（%{number}）"
    open: "開く"
    citation: "出典 %{number}：%{title}"
  history:
    title: "過去の会話"
    empty: "会話はここに表示されます。"
    more: "もっと見る"
    delete: "削除"
    delete_one: "「%{title}」を削除"
    question: "「%{title}」を完全に削除しますか？"
  post:
    ask: "この投稿について %{name} に質問"
    subject: "投稿 %{number} について"
    forget: "この投稿の指定を解除"
    explain: "この投稿を説明して"
    related: "この投稿に関連する投稿を探して"
  hand_over:
    label: "スタッフに相談"
    question: "この会話を個人メッセージでスタッフに送信しますか？"
    confirm: "送信"
    sending: "送信中…"
  live:
    whisper: "ささやき"
  preferences:
    opt_out: "自分から依頼したときだけ %{name} が投稿に返信する"
    hide_button: "この端末でクイックチャットボタンを非表示にする"
    hint: "これらの設定はすぐに保存されます。"
    saved: "保存しました。"
  failure:
    offline: "アシスタントに接続できません。通信環境を確認してください。"
    signed_out: "ログインしてから、ページを再読み込みしてください。"
    sign_in_failed: "アシスタントにサインインできませんでした。解決しない場合はスタッフにお知らせください。"
    retry_at: "再開日時：%{time}。"
  theme_metadata:
    description: "このフォーラムの内容をもとに、投稿へのリンクを添えて回答する AI アシスタントです。"
    settings:
      server_url: "Docent サーバーのアドレス（例：https://docent.example.com）。空欄の間は何も表示されません。"
      button_icon: "クイックチャットボタンの Font Awesome アイコン。空欄にするとボットのアバターを表示します。"
      button_label: "クイックチャットボタンのラベル。空欄にすると、翻訳可能なテキスト launcher.label を使用します。"
      button_corner: "ボタンとパネルを表示する下側の隅。end は日本語では右、右から左に書く言語では左です。"
      button_hidden_on: "ボタンを表示しないパス（その下のページもすべて対象）。例：/admin、/c/staff。"
      post_menu_button: "各投稿に、その投稿について質問するボタンを追加します。"
