zh_CN:
  launcher:
    label: "询问 %{name}"
  panel:
    default_name: "助手"
    ai: "AI"
    new: "新对话"
    close: "关闭"
    back: "返回对话"
    cancel: "取消"
    loading: "正在加载…"
    caution: "回答由 AI 生成，可能有误。"
    no_model: "尚未配置 AI 模型，回答将直接引用论坛内容。"
    paused: "助手已暂停。"
    no_access: "您的账户无法使用助手。请联系论坛管理人员开通权限。"
  welcome:
    greeting: "您好，我是 AI 助手 %{name}。我会根据本论坛的内容作答，并附上帖子链接。"
    summarise: "总结此话题"
    provider: "您输入的内容将发送给 %{provider} 以生成回答。"
    no_provider: "您输入的内容不会发送给任何 AI 服务商。"
    readers: "您和本论坛的管理员可以查看此对话。"
  composer:
    label: "您的问题"
    placeholder: "输入问题…"
    send: "发送"
    stop: "停止回答"
    empty: "请先输入问题。"
    too_long: "问题最多 %{max} 个字符，请删减 %{excess} 个。"
  pictures:
    add: "添加图片"
    remove: "移除此图片"
    too_many: "每个问题最多可附 %{max} 张图片。"
    unreadable: "无法将“%{name}”作为图片读取。"
  transcript:
    label: "对话"
    you: "您"
    earlier: "显示更早的消息"
    jump: "跳到最新消息"
  activity:
    thinking: "正在思考"
    searching: "正在搜索论坛"
    reading: "正在阅读"
    tool: "正在使用工具"
    reconnecting: "正在重新连接"
  announce:
    answering: "正在撰写回答。"
  answer:
    copy: "复制回答"
    copy_code: "复制"
    copied: "已复制"
    copy_failed: "无法复制"
    retry: "重试"
    stopped: "已停止"
    image: "图片"
    helpful: "有帮助"
    unhelpful: "没有帮助"
  quota:
    questions: "剩余提问次数：%{left}，将于 %{time} 重置。"
    tokens: "剩余词元：%{left}，将于 %{time} 重置。"
  sources:
    cited: "来源"
    related: "相关帖子"
    more: "更多相关帖子（%{number}）"
    open: "打开"
    citation: "来源 %{number}：%{title}"
  history:
    title: "历史对话"
    empty: "您的对话将显示在这里。"
    more: "显示更多"
    delete: "删除"
    delete_one: "删除“%{title}”"
    question: "要永久删除“%{title}”吗？"
  post:
    ask: "向 %{name} 询问此帖子"
    subject: "关于第 %{number} 帖"
    forget: "不再针对此帖子提问"
    explain: "解释此帖子"
    related: "查找与此帖子相关的帖子"
  hand_over:
    label: "转人工"
    question: "要通过私信将此对话发送给管理人员吗？"
    confirm: "发送"
    sending: "正在发送…"
  live:
    whisper: "密语"
  preferences:
    opt_out: "%{name} 仅在我主动询问时回复我的帖子"
    hide_button: "在此设备上隐藏快捷聊天按钮"
    hint: "这些选项会立即保存。"
    saved: "已保存。"
  failure:
    offline: "无法连接助手。请检查网络后重试。"
    signed_out: "请登录论坛，然后重新加载此页面。"
    sign_in_failed: "论坛无法让您登录助手。如果问题持续，请告知管理人员。"
    retry_at: "恢复时间：%{time}。"
  theme_metadata:
    description: "根据本论坛内容作答并附上帖子链接的 AI 助手。"
    settings:
      server_url: "Docent 服务器的地址，例如 https://docent.example.com。留空时不显示任何内容。"
      button_icon: "快捷聊天按钮上的 Font Awesome 图标。留空则显示机器人的头像。"
      button_label: "快捷聊天按钮的文字。留空则使用可翻译的文本 launcher.label。"
      button_corner: "按钮和面板位于底部的哪一角。end 在中文界面中是右侧，在从右到左的语言中是左侧。"
      button_hidden_on: "不显示按钮的路径（包括其下的所有页面），例如 /admin 或 /c/staff。"
      post_menu_button: "在每个帖子上添加一个询问该帖子的按钮。"
