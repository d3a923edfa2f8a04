zh_CN:
  navigation: "控制台"
  loading: "正在加载…"
  leave: "有未保存的更改。不保存就离开吗？"
  unsaved: "尚未保存。"
  reset: "恢复默认值"
  sign_in:
    again: "重新登录"
    expired: "登录已过期，本页内容没有丢失。请登录论坛，允许本页打开窗口，然后重试。"
  refusals:
    admins_only: "只有论坛管理员可以使用控制台。"
    no_reader_key: "未设置 DOCENT_READER_KEY，Docent 无法确认你是管理员。请运行 docent setup。"
    no_member: "论坛中没有使用该用户名的成员。"
    no_group: "论坛中没有名为 %{name} 的群组。"
    no_answer: "该回答已不再保存。"
    invalid: "未做任何更改。请修正标出的字段后重试。"
    conflict: "在你编辑期间有人改动了此项，因此没有保存。请先查看对方的版本；再次保存会将其替换。"
  ratings:
    up: "有帮助"
    down: "没有帮助"
  overview:
    title: "概览"
    intro: "助手的运行情况。日期按 UTC 计算。"
    answering: "助手正在回答问题"
    answering_help: "暂停后，面板、话题、私信和聊天中会立即停止新的回答。"
    paused: "助手已暂停"
    paused_help: "关闭此开关之前，成员不会得到回答。索引会继续进行。"
    pause: "全部暂停"
    index: "已索引的帖子"
    reading: "已读取 %{done}"
    embedding: "已嵌入 %{done}"
    ready: "已是最新"
    day: "今日用量"
    month: "本月用量"
    cap: "/ %{cap}"
    token_count: "%{count} 个令牌"
    activity: "活动"
    period: "时间范围"
    days: "%{count} 天"
    questions: "问题数"
    dollars: "费用"
    tokens: "未定价模型的令牌数"
    speed: "首字平均等待时间"
    ratings: "好评率"
    peak: "峰值 %{value}"
    unhealthy: "下方最近一次健康检查发现了故障。"
  health:
    title: "健康状况"
    checked: "上次检查：%{time}。"
    never: "尚未检查。"
    cost: "检查会实际测试每个环节，并对每个模型进行一次小额付费调用。"
    run: "立即检查"
    running: "正在检查…"
    ok: "正常"
    warning: "警告"
    failed: "失败"
    skipped: "已跳过"
  answers:
    title: "回答"
    intro: "所有问题及其结果，最新的在前。"
    export: "导出 CSV"
    show: "显示"
    all: "全部"
    down: "没有帮助"
    up: "有帮助"
    unanswered: "没有来源"
    failed: "失败"
    question: "问题"
    outcome: "结果"
    where: "位置"
    first_word: "首字用时"
    when: "时间"
    no_text: "（未保存文本）"
    none: "没有符合条件的回答。"
    newest: "最新"
    older: "更早"
  answer:
    title: "回答"
    member: "提问者"
    member_number: "成员 %{id}"
    total: "总用时"
    tokens: "令牌数"
    no_text: "聊天私信（管理员无权阅读）和已删除的对话不保存文本。"
    correct: "更正此回答"
    correct_help: "你写的内容会成为今后回答的来源。上面的回答保持不变。"
  surfaces:
    panel: "面板"
    topic: "话题"
    pm: "私信"
    channel: "聊天频道"
    dm: "聊天私信"
    terminal: "终端"
    api: "API"
    preview: "预览"
    trial: "试运行"
  statuses:
    stopped: "已停止"
    failed: "失败"
    silent: "未回复"
    blocked: "已屏蔽"
  trace:
    title: "追踪"
    search: "搜索"
    check: "来源检查"
    chat: "模型"
    tool: "工具"
    prompt: "提供给模型的内容"
  gaps:
    title: "知识缺口"
    intro: "论坛中找不到来源的最近 1,000 个问题，按主题分组。可以发布话题，或在此作答。"
    last: "最近提问：%{time}"
    answer: "作答"
    none: "没有缺少来源的问题。"
  corrections:
    title: "更正"
    intro: "管理员撰写的回答。它们像帖子一样被搜索和引用，并一直保留到你删除为止。"
    none: "还没有更正。打开一个回答或知识缺口即可撰写。"
    question: "问题"
    question_help: "成员会看到它作为来源的标题。请删除个人信息。"
    answer: "正确的回答"
    audience: "谁可以看到"
    audience_help: "该问题可能是私下提出的。"
    everyone: "所有人"
    groups: "仅限这些群组的成员"
    save: "保存更正"
    saved: "已保存。从现在起它就是来源。"
    edit: "编辑"
    delete: "删除"
    confirm: "要删除“%{question}”的更正吗？"
  prompts:
    title: "提示词"
    intro: "给模型的指示。草稿先在管理人员的私密对话和预览中生效，成员不受影响。"
    placeholders: "%{bot} 是机器人的名字，%{forum} 是论坛地址。"
    publish: "发布"
    draft: "保存为草稿"
    discard: "丢弃草稿"
    is_draft: "草稿"
    members_get: "成员目前仍使用："
    after_publish: "已发布，对所有人生效。"
    after_draft: "已保存为草稿。试用后再发布。"
    after_discard: "草稿已丢弃。"
    history: "历史记录"
    outside: "在控制台之外设置"
    restore: "使用此版本"
  prompt_names:
    private:
      label: "私密对话"
      help: "机器人与成员单独对话时的角色。"
    public:
      label: "公开回复"
      help: "其他人也能阅读时机器人的角色。"
    sources:
      label: "使用来源"
      help: "每次搜索论坛后都会附加。"
    autoReply:
      label: "新话题"
      help: "用于没有自己提示词的类别。"
    review:
      label: "复查"
      help: "开启复查时，让模型检查自己的回答。"
    memory:
      label: "记忆"
      help: "总结长对话中较早的部分。"
    title:
      label: "标题"
      help: "为新对话命名。"
    handOver:
      label: "转交"
      help: "为接手的管理人员总结对话。"
  categories:
    title: "类别"
    intro: "机器人在哪些类别主动回复新话题。论坛上每个类别的设置中也有同样的编辑器。"
    choose: "请选择一个类别。"
    sourced: "有来源时"
    always: "总是"
    whisper: "耳语"
  texts:
    title: "文本"
    intro: "服务器写给成员和管理人员的文本。主题组件的管理页面中，按钮和面板的文本下方也有同样的编辑器。"
    heading: "Docent 服务器的文本"
    help: "拒绝和通知、机器人帖子下方的说明，以及类别编辑器的文本。更改会立即生效。%{…} 处会自动填入内容。"
    language: "语言"
    filter: "筛选"
    none: "没有匹配的文本。"
    save: "保存"
    reset: "恢复默认"
    saved: "已保存。"
    leave: "有文本尚未保存。要不保存就离开吗？"
    theirs: "对方的版本："
  category_prompt:
    title: "AI 回复新话题"
    intro: "机器人何时回复"
    "off": "不回复"
    sourced: "仅在论坛有合适来源时回复"
    always: "总是回复"
    whisper: "以耳语向管理人员建议回复"
    whisper_needs: "请先在控制台设置的“回复”中开启“耳语”，然后重新运行 docent setup。"
    prompt: "提示词"
    prompt_help: "请以话题作者向机器人提问的第一人称来写。成员不会看到它。例如：“欢迎我，给我推荐最多三个可能解决问题的话题；如果我没写版本号，请问我。”"
    persona: "角色（可选）"
    persona_help: "机器人在这些回复中的角色，用来替代通常的公开提示词。例如：“你是一位耐心的技术支持工程师。”"
    save: "保存 AI 回复设置"
    discard: "放弃更改"
    saved: "已保存。"
    unsaved: "尚未保存。只有此按钮会保存它。"
    leave: "AI 回复设置有未保存的更改。不保存就离开吗？"
    theirs: "对方的版本："
    topic: "用最近的话题试一试"
    preview: "预览"
    stop: "停止"
    preview_help: "不会发布任何内容。预览计入支出上限。"
    no_topics: "无法预览：机器人在此类别中看不到任何话题。"
    silent: "论坛中没有适合此话题的来源，机器人不会回复。"
  quota:
    title: "成员配额"
    username: "用户名"
    look_up: "查询"
    reset: "重置本周配额"
    no_access: "@%{username} 不属于任何级别，无法提问。"
    questions: "@%{username}（%{tier}）在 %{time} 之前还剩 %{left} / %{limit} 个问题。"
    tokens: "@%{username}（%{tier}）在 %{time} 之前还剩 %{left} / %{limit} 个令牌。"
  settings:
    title: "设置"
    intro: "更改立即生效，无需重启。密钥和地址在服务器的环境变量中。"
    export: "导出 JSON"
    save: "保存更改"
    saved: "已保存并生效。"
    unset: "默认"
    contested: "有人已将其改为：%{value}"
    shorten: "超过 %{days} 天的所有记录将被永久删除。要继续吗？"
  sections:
    general: "常规"
    access: "访问"
    budget: "支出上限"
    agent: "对话"
    models: "模型"
    replies: "回复"
    tools: "工具"
    knowledge: "知识"
  groups:
    panel: "快捷聊天"
    access: "配额"
    access_low: "低级别"
    access_medium: "中级别"
    access_high: "高级别"
    agent_blocked: "屏蔽的主题"
    models_low: "低级别的单独设置"
    models_medium: "中级别的单独设置"
    models_high: "高级别的单独设置"
    models_fallback: "模型失败时的备用模型"
    replies_handOver: "转交给管理人员"
    tools_painting: "绘制图片"
  options:
    "true": "开"
    "false": "关"
    "off": "关"
    auto: "自动"
    en: "English"
    zh_CN: "简体中文"
    ja: "日本語"
    none: "无"
    minimal: "最低"
    low: "低"
    medium: "中"
    high: "高"
    xhigh: "很高"
    max: "最高"
  fields:
    locale:
      label: "语言"
      help: "机器人在回答之外附带文字的语言。"
    retentionDays:
      label: "保留天数"
      help: "更早的对话、回答和追踪会被永久删除。已删除或匿名化成员的数据会立即删除。"
    panel_opens:
      label: "按钮打开"
      help: "成员与机器人对话的位置。"
      panel: "页面上的面板"
      chat: "聊天私信"
      pm: "私信"
      "off": "不打开：隐藏按钮"
    panel_greeting:
      label: "问候语"
      help: "在新对话中显示，不调用模型。"
    panel_starters:
      label: "推荐问题"
      help: "每行一个，最多六个。"
    access_tier_groups:
      label: "群组"
      help: "用逗号分隔，例如 everyone、trust_level_1 或 staff。成员取其最高级别；不属于任何级别则无法提问。"
    access_tier_weeklyQuestions:
      label: "每周问题数"
      help: "配额按问题计时，每位成员的额度。"
    access_tier_weeklyTokens:
      label: "每周令牌数"
      help: "配额按令牌计时，每位成员的额度。"
    access_unit:
      label: "配额单位"
      help: "每周从 UTC 周一 00:00 开始。失败的回答不计入。"
      questions: "问题数"
      tokens: "令牌数"
    access_tellStaff:
      label: "有人用完时通知管理人员"
      help: "通过私信通知，每位成员每周最多一次。"
    budget_dailyDollars:
      label: "每日美元"
      help: "所有付费调用的总和。会超出上限的调用不会发出。"
    budget_monthlyDollars:
      label: "每月美元"
      help: "达到上限之前会通知管理人员。"
    budget_dailyTokens:
      label: "每日令牌数"
      help: "未定价模型的每日上限。"
    budget_monthlyTokens:
      label: "每月令牌数"
      help: "未定价模型的每月上限。"
    budget_prices:
      label: "自定义价格"
      help: '每百万令牌的美元价格，例如 {"my-model": {"input": 1, "output": 5}}。'
    agent_rounds:
      label: "逐字保留的轮数"
      help: "更早的问答会合并为摘要。"
    agent_innerThoughts:
      label: "在私信中显示工具调用"
      help: "折叠显示在回答中。"
    agent_blocked_examples:
      label: "示例问题"
      help: "每行一个。与之相似的问题会被拒绝。拒绝语是“文本”中的 server.blocked。"
    agent_blocked_similarity:
      label: "所需相似度"
      help: "0.1 到 1。值越低，拒绝得越多。"
    models_provider:
      label: "提供商"
      help: "其密钥必须在环境变量中。"
    models_model:
      label: "模型"
      help: "模型在提供商处的名称。留空则使用默认值。"
    models_api:
      label: "API"
      help: "仅用于不支持提供商常用 API 的服务器。"
    models_effort:
      label: "推理强度"
      help: "越高越慢，费用也越高。"
    models_contextTokens:
      label: "上下文令牌数"
      help: "使用模型窗口的多少，包括回答在内。"
    models_outputTokens:
      label: "回答令牌数"
      help: "单次回复的上限，包括推理在内。"
    models_replayReasoning:
      label: "回传推理"
      help: "工具调用后将推理内容回传给模型。"
    models_parameters:
      label: "其他请求字段"
      help: '例如 {"temperature": 0.3}。'
    models_mode:
      label: "模式"
      help: "纯聊天不使用搜索和工具。"
      agent: "搜索和工具"
      chat: "纯聊天"
    models_review:
      label: "发布前复查"
      help: "模型通过第二次调用检查并修改回答。"
    models_firstTokenSeconds:
      label: "首字等待时间（秒）"
      help: "留空则按模型自动选择。"
    models_stallSeconds:
      label: "最长停顿（秒）"
      help: "回答开始之后。"
    replies_privateMessages:
      label: "回答私信"
      help: "发给机器人的私信。"
    replies_chat:
      label: "在聊天中回答"
      help: "在私信中，以及在频道中被提及时。"
    replies_whispers:
      label: "耳语"
      help: "允许读写耳语。更改后请重新运行 docent setup。"
    replies_categories:
      label: "仅在这些类别回答"
      help: "包括其子类别和频道。不选则为全部。"
    replies_otherBots:
      label: "其他机器人"
      help: "从不回答的用户名，用逗号分隔。"
    replies_delaySeconds:
      label: "等待追问（秒）"
      help: "这段时间内的消息合并回答一次。"
    replies_lookBehind:
      label: "读取的历史消息数"
      help: "最多 25 条。"
    replies_readCategory:
      label: "读取类别"
      help: "其描述和置顶话题。"
    replies_readBio:
      label: "读取提问者的简介"
      help: "简介会发送给模型提供商。"
    replies_badge:
      label: "徽章"
      help: "首次对话时授予。更改后请重新运行 docent setup。"
    replies_alertGroups:
      label: "接收警报的群组"
      help: "密钥被拒、余额用尽或接近上限时通知。"
    replies_handOver_groups:
      label: "接手的群组"
      help: "留空则不提供转交。"
    replies_handOver_coolDownHours:
      label: "转交间隔（小时）"
      help: "按每位成员计。"
    tools_low:
      label: "低级别的工具"
      help: "名称，用逗号分隔。* 代表任意文本，如 search_*。"
    tools_medium:
      label: "中级别的工具"
      help: "写法同上。"
    tools_high:
      label: "高级别的工具"
      help: "写法同上。"
    tools_wikipedia:
      label: "维基百科"
      help: "允许机器人搜索。"
    tools_webSearch:
      label: "网页搜索"
      help: "“自动”使用第一个已配置的服务。"
    tools_pageReader:
      label: "读取网页"
      help: "“自动”在有密钥时使用 Firecrawl 或 Jina。"
      direct: "由本服务器读取"
    tools_attachments:
      label: "图片和 PDF"
      help: "论坛上的或粘贴到面板中的。"
    tools_hotLinks:
      label: "也包括其他网站的"
      help: "该网站会收到来自 Docent 的请求。"
    tools_userFields:
      label: "个人资料问题"
      help: "向成员询问未填写的用户字段。更改后请重新运行 docent setup。"
    tools_painting_enabled:
      label: "按要求绘图"
      help: "每张图片都计入支出上限。"
    tools_painting_provider:
      label: "提供商"
      help: "其密钥必须在环境变量中。"
    tools_painting_model:
      label: "模型"
      help: "模型在提供商处的名称。"
    tools_painting_quality:
      label: "质量"
      help: "越高费用越高。"
    knowledge_categories:
      label: "要索引的类别"
      help: "包括其子类别。不选且未设信任级别时，索引所有公开类别。"
    knowledge_trustLevel:
      label: "按信任级别索引"
      help: "0 到 4：索引该级别可读的内容。回答仍只使用其读者可读的内容。"
    knowledge_recheckSeconds:
      label: "检查遗漏更改的间隔（秒）"
      help: "每次读取 100 个帖子。"
    knowledge_boostGroups:
      label: "优先这些群组的帖子"
      help: "群组，用逗号分隔。"
    knowledge_boostTags:
      label: "优先带这些标签的话题"
      help: "标签，用逗号分隔。"
