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
    rate_limited: "操作太快了，请稍后再试。"
    quota_spent: "你本周的提问次数已用完。"
    budget_spent: "助手已达到本论坛的支出上限。"
    provider_failed: "AI 服务未能回答。本次提问不计数，请重试。"
    provider_stalled: "AI 服务停止了响应。本次提问不计数，请重试。"
    stream_cut: "与 AI 服务的连接中断了。本次提问不计数，请重试。"
    interrupted: "助手在完成回答前重启了，请重试。"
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
