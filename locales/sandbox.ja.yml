ja:
  sandbox:
    title: Docent サンドボックス
    navigation: フォーラム
    topics: トピック
    messages: メッセージ
    chat: チャット
    preferences: 設定
    gallery: コンポーネント
    console: コンソール
    categories: カテゴリ
    staff_only: スタッフ限定
    signed_in_as: ログイン中のユーザー
    member: "%{name}（メンバー）"
    admin: "%{name}（管理者）"
    scheme: ライトとダークを切り替える
    intro: これは小さな模擬フォーラムです。隅のボタンから質問するか、トピックやチャットで @docent をメンションしてください。
    remote: Docent は %{url} の公開投稿を読んでいます。隅のボタンから質問してください。出典はそのフォーラムにリンクします。
    new_topic: 新規トピック
    new_message: 新規メッセージ
    topic: トピック
    replies: 返信
    activity: アクティビティ
    more: 以前のトピック
    empty: まだ何もありません。
    missing: このページは存在しないか、閲覧する権限がありません。
    offline: サンドボックスが応答しません。まだ実行中ですか？
    whisper: ささやき
    accepted: 採用された回答
    typing: "%{names} が入力中…"
    reply: 返信
    replying_to: "投稿 %{number} に返信"
    reply_hint: 返信を書きます。@docent をメンションするとボットに質問できます。
    chat_hint: メッセージを書きます。@docent をメンションするとボットに質問できます。
    send: 送信
    field_title: タイトル
    field_category: カテゴリ
    field_recipients: 宛先
    field_text: 本文
