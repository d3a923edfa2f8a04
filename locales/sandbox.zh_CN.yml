zh_CN:
  sandbox:
    title: Docent 沙盒
    navigation: 论坛
    topics: 话题
    messages: 私信
    chat: 聊天
    preferences: 偏好设置
    gallery: 组件
    console: 控制台
    categories: 类别
    staff_only: 仅限管理人员
    signed_in_as: 当前用户
    member: "%{name}（成员）"
    admin: "%{name}（管理员）"
    scheme: 切换浅色和深色
    intro: 这是一个小型模拟论坛。点击角落的按钮提问，或在话题和聊天中提及 @docent。
    remote: Docent 正在读取 %{url} 的公开帖子。点击角落的按钮提问，来源会链接到该论坛。
    new_topic: 新建话题
    new_message: 新建私信
    topic: 话题
    replies: 回复
    activity: 活动
    more: 更早的话题
    empty: 这里还没有内容。
    missing: 此页面不存在，或您无权查看。
    offline: 沙盒没有响应。它还在运行吗？
    whisper: 悄悄话
    accepted: 已采纳的回答
    typing: "%{names} 正在输入…"
    reply: 回复
    replying_to: "回复第 %{number} 帖"
    reply_hint: 写下回复。提及 @docent 即可向机器人提问。
    chat_hint: 写下消息。提及 @docent 即可向机器人提问。
    send: 发送
    field_title: 标题
    field_category: 类别
    field_recipients: 收件人
    field_text: 正文
