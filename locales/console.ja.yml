ja:
  navigation: "コンソール"
  loading: "読み込み中…"
  leave: "保存していない変更があります。保存せずに移動しますか？"
  unsaved: "まだ保存されていません。"
  reset: "既定値に戻す"
  sign_in:
    again: "もう一度サインイン"
    expired: "サインインの期限が切れました。入力内容は失われていません。フォーラムにログインし、このページのポップアップを許可してから、もう一度お試しください。"
  refusals:
    admins_only: "コンソールを使えるのはフォーラムの管理者だけです。"
    no_reader_key: "DOCENT_READER_KEY が設定されていないため、管理者であることを確認できません。docent setup を実行してください。"
    no_member: "そのユーザー名のメンバーはいません。"
    no_group: "フォーラムに %{name} というグループはありません。"
    no_answer: "その回答はもう保存されていません。"
    invalid: "変更は行われていません。示された項目を直して、もう一度お試しください。"
    conflict: "編集中にほかの人が変更したため、保存されませんでした。相手の内容を確認してください。もう一度保存すると上書きされます。"
  ratings:
    up: "役に立った"
    down: "役に立たなかった"
  overview:
    title: "概要"
    intro: "アシスタントの状況です。日付は UTC です。"
    answering: "アシスタントは回答中です"
    answering_help: "一時停止すると、パネル、トピック、メッセージ、チャットでの新しい回答がすぐに止まります。"
    paused: "アシスタントは一時停止中です"
    paused_help: "解除するまでメンバーには回答しません。インデックス作成は続きます。"
    pause: "すべて一時停止"
    index: "インデックス済みの投稿"
    reading: "%{done} 読み込み済み"
    embedding: "%{done} 埋め込み済み"
    ready: "最新です"
    day: "今日の使用量"
    month: "今月の使用量"
    cap: "/ %{cap}"
    token_count: "%{count} トークン"
    activity: "利用状況"
    period: "期間"
    days: "%{count} 日間"
    questions: "質問数"
    dollars: "費用"
    tokens: "価格未設定モデルのトークン数"
    speed: "最初の文字までの平均時間"
    ratings: "高評価の割合"
    peak: "最大 %{value}"
    unhealthy: "下のヘルスチェックで問題が見つかりました。"
  health:
    title: "ヘルスチェック"
    checked: "最終チェック: %{time}。"
    never: "まだチェックしていません。"
    cost: "すべての接続を実際に試し、モデルごとに少額の有料呼び出しを 1 回行います。"
    run: "今すぐチェック"
    running: "チェック中…"
    ok: "正常"
    warning: "警告"
    failed: "失敗"
    skipped: "スキップ"
  answers:
    title: "回答"
    intro: "すべての質問とその結果を、新しい順に表示します。"
    export: "CSV をエクスポート"
    show: "表示"
    all: "すべて"
    down: "役に立たなかった"
    up: "役に立った"
    unanswered: "出典なし"
    failed: "失敗"
    question: "質問"
    outcome: "結果"
    where: "場所"
    first_word: "最初の文字"
    when: "日時"
    no_text: "（本文は保存されていません）"
    none: "該当する回答はありません。"
    newest: "最新へ"
    older: "さらに前へ"
  answer:
    title: "回答"
    member: "質問者"
    member_number: "メンバー %{id}"
    total: "回答全体"
    tokens: "トークン数"
    no_text: "管理者が読めないチャットの DM と、削除された会話の本文は保存されません。"
    correct: "この回答を訂正する"
    correct_help: "書いた内容は今後の回答の出典になります。上の回答は変わりません。"
  surfaces:
    panel: "パネル"
    topic: "トピック"
    pm: "メッセージ"
    channel: "チャンネル"
    dm: "チャット DM"
    terminal: "ターミナル"
    api: "API"
    preview: "プレビュー"
    trial: "試験実行"
  statuses:
    stopped: "停止"
    failed: "失敗"
    silent: "返信なし"
    blocked: "ブロック"
  trace:
    title: "トレース"
    search: "検索"
    check: "出典の確認"
    chat: "モデル"
    tool: "ツール"
    prompt: "モデルに渡した内容"
  gaps:
    title: "不足している情報"
    intro: "フォーラムに出典がなかった直近 1,000 件の質問を、話題ごとにまとめています。トピックを書くか、ここで回答してください。"
    last: "最後の質問: %{time}"
    answer: "回答する"
    none: "出典のない質問はありません。"
  corrections:
    title: "訂正"
    intro: "管理者が書いた回答です。投稿と同じように検索・引用され、削除するまで保存されます。"
    none: "まだありません。回答または不足している情報を開いて作成できます。"
    question: "質問"
    question_help: "出典のタイトルとしてメンバーに表示されます。個人的な内容は取り除いてください。"
    answer: "正しい回答"
    audience: "提供する相手"
    audience_help: "この質問は非公開で行われた可能性があります。"
    everyone: "全員"
    groups: "次のグループのメンバーのみ"
    save: "訂正を保存"
    saved: "保存しました。今後は出典として使われます。"
    edit: "編集"
    delete: "削除"
    confirm: "「%{question}」の訂正を削除しますか？"
  prompts:
    title: "プロンプト"
    intro: "モデルへの指示です。下書きは、メンバーより先にスタッフの非公開の会話とプレビューで使われます。"
    placeholders: "%{bot} はボットの名前、%{forum} はフォーラムのアドレスです。"
    publish: "公開"
    draft: "下書きとして保存"
    discard: "下書きを破棄"
    is_draft: "下書き"
    members_get: "メンバーには引き続きこちらが使われます:"
    after_publish: "公開しました。全員に適用されます。"
    after_draft: "下書きを保存しました。試してから公開してください。"
    after_discard: "下書きを破棄しました。"
    history: "履歴"
    outside: "コンソール以外で設定"
    restore: "これを使う"
  prompt_names:
    private:
      label: "非公開の会話"
      help: "メンバーと一対一のときのボットの人物像です。"
    public:
      label: "公開の場"
      help: "ほかの人も読む場でのボットの人物像です。"
    sources:
      label: "出典の使い方"
      help: "フォーラムを検索したときに追加されます。"
    autoReply:
      label: "新しいトピック"
      help: "独自のプロンプトがないカテゴリで使われます。"
    review:
      label: "見直し"
      help: "見直しがオンのとき、モデルに回答を確認させます。"
    memory:
      label: "記憶"
      help: "長い会話の古い部分を要約します。"
    title:
      label: "タイトル"
      help: "新しい会話に名前を付けます。"
    handOver:
      label: "引き継ぎ"
      help: "引き継ぐスタッフのために会話を要約します。"
  categories:
    title: "カテゴリ"
    intro: "ボットが新しいトピックに自動で返信する場所です。フォーラムの各カテゴリ設定にも同じエディタがあります。"
    choose: "カテゴリを選んでください。"
    sourced: "出典あり"
    always: "常に"
    whisper: "ささやき"
  texts:
    title: "テキスト"
    intro: "サーバーがメンバーとスタッフに向けて書くテキストです。テーマコンポーネントの管理ページでも、ボタンとパネルのテキストの下に同じエディタがあります。"
    heading: "Docent サーバーのテキスト"
    help: "お断りやお知らせ、ボットの投稿の下の注記、カテゴリのエディタのテキストです。変更はすぐに反映されます。%{…} の部分には値が入ります。"
    language: "言語"
    filter: "絞り込み"
    none: "一致するテキストはありません。"
    save: "保存"
    reset: "デフォルトに戻す"
    saved: "保存しました。"
    leave: "保存されていないテキストがあります。保存せずに移動しますか？"
    theirs: "相手のバージョン:"
  category_prompt:
    title: "新しいトピックへの AI の返信"
    intro: "ボットが返信する条件"
    "off": "返信しない"
    sourced: "フォーラムに適切な出典があるときだけ返信する"
    always: "常に返信する"
    whisper: "返信案をスタッフにささやく"
    whisper_needs: "先にコンソールの設定の「返信」で「ささやき」をオンにし、docent setup をもう一度実行してください。"
    prompt: "プロンプト"
    prompt_help: "トピックの投稿者がボットに頼む形で、一人称で書いてください。メンバーには表示されません。例:「私を歓迎し、問題を解決できそうなトピックを 3 件まで教えてください。バージョンを書き忘れていたら尋ねてください。」"
    persona: "人物像（任意）"
    persona_help: "この返信でのボットの人物像です。通常の公開用プロンプトの代わりに使われます。例:「あなたは辛抱強いサポートエンジニアです。」"
    save: "AI の返信を保存"
    discard: "変更を破棄"
    saved: "保存しました。"
    unsaved: "まだ保存されていません。このボタンでのみ保存されます。"
    leave: "AI の返信に保存していない変更があります。保存せずに移動しますか？"
    theirs: "相手の内容:"
    topic: "最近のトピックで試す"
    preview: "プレビュー"
    stop: "停止"
    preview_help: "何も投稿されません。プレビューは支出上限に算入されます。"
    no_topics: "プレビューできません。このカテゴリにはボットが読めるトピックがありません。"
    silent: "このトピックに適切な出典がないため、ボットは返信しません。"
  quota:
    title: "メンバーの利用枠"
    username: "ユーザー名"
    look_up: "調べる"
    reset: "今週分をリセット"
    no_access: "@%{username} はどの区分にも属していないため、質問できません。"
    questions: "@%{username}（%{tier}）は %{time} まで、質問 %{limit} 件のうち %{left} 件が残っています。"
    tokens: "@%{username}（%{tier}）は %{time} まで、%{limit} トークンのうち %{left} が残っています。"
  settings:
    title: "設定"
    intro: "変更は再起動なしですぐに反映されます。キーとアドレスはサーバーの環境変数にあります。"
    export: "JSON をエクスポート"
    save: "変更を保存"
    saved: "保存し、反映しました。"
    unset: "既定"
    contested: "ほかの人が次の値に変更しました: %{value}"
    shorten: "%{days} 日より古いものはすべて完全に削除されます。続けますか？"
  sections:
    general: "一般"
    access: "アクセス"
    budget: "支出上限"
    agent: "会話"
    models: "モデル"
    replies: "返信"
    tools: "ツール"
    knowledge: "ナレッジ"
  groups:
    panel: "クイックチャット"
    access: "利用枠"
    access_low: "下位区分"
    access_medium: "中位区分"
    access_high: "上位区分"
    agent_blocked: "扱わない話題"
    models_low: "下位区分の個別設定"
    models_medium: "中位区分の個別設定"
    models_high: "上位区分の個別設定"
    models_fallback: "モデルが失敗したときの予備"
    replies_handOver: "スタッフへの引き継ぎ"
    tools_painting: "画像の生成"
  options:
    "true": "オン"
    "false": "オフ"
    "off": "オフ"
    auto: "自動"
    en: "English"
    zh_CN: "简体中文"
    ja: "日本語"
    none: "なし"
    minimal: "最小"
    low: "低"
    medium: "中"
    high: "高"
    xhigh: "非常に高い"
    max: "最大"
  fields:
    locale:
      label: "言語"
      help: "ボットが回答に添える文の言語です。"
    retentionDays:
      label: "保存期間（日）"
      help: "これより古い会話、回答、トレースは完全に削除されます。削除・匿名化されたメンバーの分はすぐに消えます。"
    panel_opens:
      label: "ボタンで開くもの"
      help: "メンバーがボットと話す場所です。"
      panel: "ページ上のパネル"
      chat: "チャットの DM"
      pm: "個人メッセージ"
      "off": "なし（ボタンを隠す）"
    panel_greeting:
      label: "あいさつ"
      help: "新しい会話に表示されます。モデルは呼び出しません。"
    panel_starters:
      label: "質問の候補"
      help: "1 行に 1 つ、6 つまで。"
    access_tier_groups:
      label: "グループ"
      help: "everyone、trust_level_1、staff などをカンマで区切ります。最上位の区分が適用され、どれにも属さないと質問できません。"
    access_tier_weeklyQuestions:
      label: "週あたりの質問数"
      help: "質問数で数える場合の、メンバーごとの上限です。"
    access_tier_weeklyTokens:
      label: "週あたりのトークン数"
      help: "トークン数で数える場合の、メンバーごとの上限です。"
    access_unit:
      label: "利用枠の単位"
      help: "週は月曜 00:00 UTC に始まります。失敗した回答は数えません。"
      questions: "質問数"
      tokens: "トークン数"
    access_tellStaff:
      label: "使い切った人をスタッフに知らせる"
      help: "メンバーごとに週 1 回まで、メッセージで知らせます。"
    budget_dailyDollars:
      label: "1 日あたりのドル"
      help: "すべての有料呼び出しの合計です。上限を超える呼び出しは行いません。"
    budget_monthlyDollars:
      label: "1 か月あたりのドル"
      help: "上限に達する前にスタッフに知らせます。"
    budget_dailyTokens:
      label: "1 日あたりのトークン数"
      help: "価格が不明なモデルの 1 日の上限です。"
    budget_monthlyTokens:
      label: "1 か月あたりのトークン数"
      help: "価格が不明なモデルの 1 か月の上限です。"
    budget_prices:
      label: "独自の価格"
      help: '100 万トークンあたりのドルです。例: {"my-model": {"input": 1, "output": 5}}'
    agent_rounds:
      label: "そのまま保持する往復数"
      help: "それより古いやり取りは要約されます。"
    agent_innerThoughts:
      label: "メッセージにツールの呼び出しを表示"
      help: "回答に折りたたんで添えます。"
    agent_blocked_examples:
      label: "質問の例"
      help: "1 行に 1 つ。これらに似た質問は断ります。断りの文は「テキスト」の server.blocked です。"
    agent_blocked_similarity:
      label: "必要な類似度"
      help: "0.1 から 1。低いほど多く断ります。"
    models_provider:
      label: "プロバイダー"
      help: "キーが環境変数に必要です。"
    models_model:
      label: "モデル"
      help: "プロバイダーでの名前です。空欄なら既定のままです。"
    models_api:
      label: "API"
      help: "プロバイダーの通常の API に対応しないサーバー用です。"
    models_effort:
      label: "推論の強さ"
      help: "強いほど遅く、費用も増えます。"
    models_contextTokens:
      label: "コンテキストのトークン数"
      help: "回答を含め、モデルのウィンドウをどれだけ使うかです。"
    models_outputTokens:
      label: "回答のトークン数"
      help: "推論を含む、1 回の返信の上限です。"
    models_replayReasoning:
      label: "推論の引き継ぎ"
      help: "ツールの呼び出し後に、推論をモデルへ戻します。"
    models_parameters:
      label: "追加のリクエスト項目"
      help: '例: {"temperature": 0.3}'
    models_mode:
      label: "モード"
      help: "チャットのみでは、検索もツールも使いません。"
      agent: "検索とツール"
      chat: "チャットのみ"
    models_review:
      label: "投稿前に見直す"
      help: "モデルが 2 回目の呼び出しで回答を確認し、直します。"
    models_firstTokenSeconds:
      label: "最初の文字を待つ時間（秒）"
      help: "空欄ならモデルに合わせて決めます。"
    models_stallSeconds:
      label: "最長の無応答時間（秒）"
      help: "回答が始まった後の時間です。"
    replies_privateMessages:
      label: "個人メッセージに回答"
      help: "ボット宛てのメッセージです。"
    replies_chat:
      label: "チャットで回答"
      help: "DM と、メンションされたチャンネルで回答します。"
    replies_whispers:
      label: "ささやき"
      help: "ささやきの読み書きを許可します。変更後に docent setup を再実行してください。"
    replies_categories:
      label: "回答するカテゴリ"
      help: "サブカテゴリとチャンネルを含みます。未選択ならすべてです。"
    replies_otherBots:
      label: "ほかのボット"
      help: "回答しないユーザー名をカンマで区切ります。"
    replies_delaySeconds:
      label: "続きを待つ時間（秒）"
      help: "この時間内のメッセージにはまとめて回答します。"
    replies_lookBehind:
      label: "読む過去のメッセージ数"
      help: "25 件まで。"
    replies_readCategory:
      label: "カテゴリを読む"
      help: "説明と固定トピックを読みます。"
    replies_readBio:
      label: "質問者の自己紹介を読む"
      help: "モデルのプロバイダーに送信されます。"
    replies_badge:
      label: "バッジ"
      help: "初めての会話で付与します。変更後に docent setup を再実行してください。"
    replies_alertGroups:
      label: "通知するグループ"
      help: "キーの拒否、残高切れ、上限への接近を知らせます。"
    replies_handOver_groups:
      label: "引き継ぐグループ"
      help: "空欄なら引き継ぎは行いません。"
    replies_handOver_coolDownHours:
      label: "引き継ぎの間隔（時間）"
      help: "メンバーごとの間隔です。"
    tools_low:
      label: "下位区分のツール"
      help: "名前をカンマで区切ります。* は search_* のように任意の文字列を表します。"
    tools_medium:
      label: "中位区分のツール"
      help: "書き方は上と同じです。"
    tools_high:
      label: "上位区分のツール"
      help: "書き方は上と同じです。"
    tools_wikipedia:
      label: "ウィキペディア"
      help: "ボットによる検索を許可します。"
    tools_webSearch:
      label: "ウェブ検索"
      help: "自動では、設定済みの最初のサービスを使います。"
    tools_pageReader:
      label: "ウェブページの読み取り"
      help: "自動では、キーがあれば Firecrawl か Jina を使います。"
      direct: "このサーバーから"
    tools_attachments:
      label: "画像と PDF"
      help: "フォーラム上のものと、パネルに貼り付けたものです。"
    tools_hotLinks:
      label: "ほかのサイトのものも読む"
      help: "そのサイトに Docent からのリクエストが届きます。"
    tools_userFields:
      label: "プロフィールの質問"
      help: "未入力のユーザーフィールドを尋ねます。変更後に docent setup を再実行してください。"
    tools_painting_enabled:
      label: "依頼に応じて生成"
      help: "画像は支出上限に算入されます。"
    tools_painting_provider:
      label: "プロバイダー"
      help: "キーが環境変数に必要です。"
    tools_painting_model:
      label: "モデル"
      help: "プロバイダーでの名前です。"
    tools_painting_quality:
      label: "品質"
      help: "高いほど費用が増えます。"
    knowledge_categories:
      label: "インデックスするカテゴリ"
      help: "サブカテゴリを含みます。未選択で信頼レベルも空欄なら、公開カテゴリすべてです。"
    knowledge_trustLevel:
      label: "信頼レベルでインデックス"
      help: "0 から 4。そのレベルが読める内容が対象です。回答には、読む人が閲覧できる内容だけを使います。"
    knowledge_recheckSeconds:
      label: "見逃した変更の確認間隔（秒）"
      help: "1 回につき 100 件の投稿を読みます。"
    knowledge_boostGroups:
      label: "優先する投稿者"
      help: "グループをカンマで区切ります。"
    knowledge_boostTags:
      label: "優先するタグ"
      help: "タグをカンマで区切ります。"
