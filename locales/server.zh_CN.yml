zh_CN:
  problems:
    bad_request: "无法理解该请求。请刷新页面后重试。"
    empty_question: "请先输入问题。"
    question_too_long: "问题太长，请缩短到 %{limit} 个字符以内。"
    too_large: "内容太大，无法发送。上限为 %{limit} kB。"
    unauthorized: "登录已过期。请刷新页面重新登录。"
    forbidden: "你没有使用助手的权限。"
    not_found: "该对话不存在，或不属于你。"
    topic_not_found: "该话题不存在，或你无权查看。"
    conversation_full: "此对话已满，请开始新的对话。"
    busy: "上一个回答还在生成。请稍候，或先停止它。"
    too_fast: "请求过于频繁。请等一分钟后再试。"
    overloaded: "助手正在同时回答太多问题。请稍后再试。"
    handed_over: "此对话已转交管理人员。如需另外提问，请开始新的对话。"
    hand_over_cooling: "最近已经为你联系过管理人员，请等待他们回复。"
    forum_refused: "论坛不允许助手发送该消息，请告知管理人员。"
    paused: "助手已暂停，请稍后再试。"
    quota_spent: "你本周的额度已用完。"
    budget_spent: "助手已达到本论坛的支出上限。"
    provider_failed: "AI 服务未能回答。本次提问不计数，请重试。"
    provider_stalled: "AI 服务停止了响应。本次提问不计数，请重试。"
    stream_cut: "与 AI 服务的连接中断了。本次提问不计数，请重试。"
    interrupted: "助手在完成回答前重启了，请重试。"
    disk_full: "助手服务器的磁盘空间已满。请告知管理人员。"
    forum_unreachable: "助手无法连接论坛，请稍后再试。"
    internal: "助手出了问题。请重试；如果一再发生，请告知管理人员。"
  passages:
    no_model:
      found: "尚未配置 AI 模型，以下是与你的问题最相关的段落。"
      nothing: "尚未配置 AI 模型，论坛中也没有与你的问题相关的段落。"
    model_down:
      found: "AI 模型暂无响应，以下是与你的问题最相关的段落。"
      nothing: "AI 模型暂无响应，论坛中也没有与你的问题相关的段落。"
  cut_short: "此回答因达到长度上限而被截断。"
  blocked: "抱歉，我无法在这里回答这个话题。"
  alerts:
    bad_key:
      title: "助手的 API 密钥被拒绝"
      text: "%{provider} 拒绝了助手的 API 密钥，依赖它的功能（回答、语义搜索或绘图）暂时无法使用。只得到相关段落而非回答时，不计入成员的次数。请在服务器的环境文件中填入有效密钥，重启后运行 `docent doctor`。"
    no_credit:
      title: "助手的额度已用完"
      text: "%{provider} 表示账户额度已用完，依赖它的功能（回答、语义搜索或绘图）暂时无法使用。只得到相关段落而非回答时，不计入成员的次数。请充值，或在服务商处提高限额。"
    near_cap:
      title: "助手即将达到 %{period} 的支出上限"
      text: "%{period} 的上限已使用 %{percent}%。达到上限后，助手将停止回答，直到该周期结束。可在控制台的设置中调整上限。"
    quota_spent:
      title: "%{username} 已用完本周额度"
      text: "`%{username}` 在下周一之前无法再向助手提问。回复 `@%{bot} 重置额度` 即可重置其额度。"
  posted:
    sources: "来源"
    related: "相关帖子"
    made_by_ai: "由 AI 生成，可能有误。"
    made_by_search: "由自动搜索得出。"
    inner_thoughts: "思考过程"
    how_to_stop: "回复 `@%{bot} 静音` 可让它在此处停止，回复 `@%{bot} 退订` 则对你的所有帖子生效。"
    retry_at: "请在 %{time} 之后重试。"
  quick_chat:
    title: "与 %{bot} 的对话"
    greeting: "你好！我是 %{bot}，本论坛的 AI 助手。想了解什么？"
  hand_over:
    title: "%{username} 需要帮助"
    intro: "@%{username} 希望由人工协助。我不会再参与此对话。"
    link: "对话的起点"
    summary: "摘要（由 AI 生成）"
    transcript: "对话记录"
    no_transcript: "由于并非这里的所有人都有权阅读，对话内容未予显示。"
    withheld: "（未显示：它引用了并非这里所有人都有权阅读的内容。）"
    done: "我已转交管理人员，他们会在[这条私信](%{url})中回复。"
  commands:
    mute:
      phrases: "静音|别再回复|停止回复"
      done: "我不会再在这里发言。发送 `@%{bot} 取消静音` 可以恢复。"
      refused: "只有管理人员或对话的发起人可以在这里将我静音。发送 `@%{bot} 退订` 后，除非你提及我，否则我不会回复你。"
    unmute:
      phrases: "取消静音"
      done: "我会继续在这里回答。"
    opt_out:
      phrases: "退订|别再回复我"
      done: "除非你提及我或给我发消息，否则我不会回复你。发送 `@%{bot} 恢复回复` 可以撤销。"
    opt_in:
      phrases: "恢复回复"
      done: "我会继续回复你的帖子。"
    hand_over:
      phrases: "转人工|人工客服"
      "off": "本论坛未设置转交管理人员的功能。"
    reset_quota:
      phrases: "重置额度"
      done: "其额度已重置。"
