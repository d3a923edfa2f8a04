zh_CN:
  bio: "我是本论坛的 AI 助手，不是真人。提及我或给我发私信，我会根据这里的帖子作答。我可能出错，请核对我引用的来源。"
  badge: "第一次与论坛的 AI 助手对话"
  privacy:
    provider: "[模型服务商]"
    wording: "本论坛设有 AI 助手 @%{bot}。当您向它提问，或在它会自动回复的地方发帖时，您的文字、用户名、附件、上下文对话以及相关的论坛帖子会被发送给 %{provider} 以生成回答。它所搜索的类别中的帖子也可能被发送给服务商以建立索引。论坛会把私信和聊天消息传给助手的服务器，其中与助手无关的内容会被丢弃。您与助手的对话会在该服务器上保存 %{days} 天，面板中的对话可由您自行删除。回答由 AI 生成，可能有误。"
  checks:
    forum: "论坛"
    server: "服务器"
    bot: "机器人"
    keys: "密钥"
    rights: "权限"
    webhook: "Webhook"
    sign_in: "登录"
    theme: "主题"
    model: "模型"
    embeddings: "向量模型"
  doctor:
    skipped:
      message: "前面的检查未通过，因此未测试。"
    broke_off:
      message: "检查中断：%{reason}"
      fix: "请重试。如果问题依旧，请查看论坛和服务器的日志。"
    not_set:
      message: "未设置 %{name}。"
      fix: "请运行 `docent setup`，然后重启服务器。"
    forum_ok:
      message: "%{title} 在 %{url} 正常响应。"
    forum_unreachable:
      message: "%{url} 上没有 Discourse 论坛响应：%{reason}"
      fix: "请把 DISCOURSE_URL 设为浏览器中显示的地址，并在论坛前的防火墙中放行本机。"
    server_ok:
      message: "Docent 在 %{url} 正常响应。"
    server_unreachable:
      message: "%{url} 没有响应：%{reason}"
      fix: "请启动 `docent serve`，并检查该地址的 DNS、证书和代理。"
    server_is_other:
      message: "在 %{url} 响应的不是 Docent（HTTP %{status}）。"
      fix: "请启动 `docent serve`，并让代理指向 DOCENT_HOST 和 DOCENT_PORT。"
    server_not_https:
      message: "论坛使用 HTTPS，浏览器不会访问 %{url}。"
      fix: "请为服务器启用 HTTPS，并用新地址运行 `docent setup --url`。"
    server_outdated:
      message: "正在运行的服务器使用的不是当前的 %{name}。"
      fix: "请用同一个环境文件重启服务器。"
    route_blocked:
      message: "向 %{path} 发送的 POST 请求返回了 HTTP %{status}。"
      fix: "请让代理和防火墙把所有路径和方法都转发给 Docent。"
    bot_ok:
      message: "@%{username} 的密钥有效，信任级别为 4，且不是管理人员。"
    bot_refused:
      message: "论坛拒绝了 @%{username} 的 DOCENT_BOT_KEY。"
      fix: "如果该账户被封禁或停用，请先恢复。否则请运行 `docent setup`，然后重启服务器。"
    bot_is_staff:
      message: "@%{username} 是管理人员，其密钥一旦被盗，这些权限也会落入他人之手。"
      fix: "请撤销该角色，或卸载后让 `docent setup` 新建账户。"
    bot_trust_level:
      message: "@%{username} 的信任级别为 %{level}，论坛可能暂扣或拒绝它的帖子。"
      fix: "请运行 `docent setup`。"
    key_ok:
      message: "%{name} 有效，且只具有所需的权限范围。"
    key_refused:
      message: "论坛拒绝了 %{name}。"
      fix: "请运行 `docent setup`，然后重启服务器。"
    key_lacks:
      message: "%{name} 缺少 %{scopes}。"
      fix: "请运行 `docent setup`，然后重启服务器。"
    key_wide:
      message: "%{name} 的权限超出了 Docent 的需要。"
      fix: "请运行 `docent setup`，然后重启服务器。"
    rights_ok:
      message: "机器人具有已启用功能所需的权限。"
    cannot_whisper:
      message: "已启用密语，但机器人无权发送密语。"
      fix: "请运行 `docent setup`。"
    cannot_chat:
      message: "机器人无权使用聊天。"
      fix: "请把它的群组加入站点设置 chat_allowed_groups，或关闭 replies.chat。"
    no_badge:
      message: "论坛没有列出名为 %{name} 的徽章。"
      fix: "请运行 `docent setup`，并确认徽章功能和该徽章都已启用。"
    no_group:
      message: "论坛没有名为 %{name} 的群组。"
      fix: "请更正 replies.handOver.groups。"
    cannot_message:
      message: "机器人无权给群组 %{name} 发私信，因此无法转交人工。"
      fix: "请在该群组的互动设置中允许所有人给它发私信，或在 replies.handOver.groups 中另选群组。"
    cannot_see:
      message: "类别 %{id} 已启用自动回复，但机器人看不到它。"
      fix: "请在该类别的安全设置中允许机器人的群组查看和回复。如果类别已删除，请关闭它的自动回复。"
    cannot_reply:
      message: "类别 %{name} 已启用自动回复，但机器人无权在其中回复。"
      fix: "请在该类别的安全设置中允许机器人的群组回复。"
    webhook_ok:
      message: "论坛上的变更已送达服务器。"
    webhook_lost:
      message: "论坛上的变更在 %{seconds} 秒内未送达服务器。"
      fix: "请运行 `docent setup`。如果没有任何改动，请在 %{forum}/admin/api/web_hooks 查看该 Webhook 的事件，并确保检查时使用的是服务器的数据目录。"
    sign_in_ok:
      message: "机器人已按成员浏览器的方式成功登录。"
    sign_in_off:
      message: "站点设置 enable_discourse_connect_provider 已关闭。"
      fix: "请运行 `docent setup`。"
    sign_in_no_secret:
      message: "站点设置 discourse_connect_provider_secrets 中缺少本服务器的主机名和密钥。"
      fix: "请运行 `docent setup`。"
    sign_in_origin:
      message: "服务器不允许来自 %{origin} 的页面调用它。"
      fix: "请用当前的 DISCOURSE_URL 重启服务器，并确保代理不改动 Access-Control 标头。"
    sign_in_refused:
      message: "服务器拒绝了论坛的应答（HTTP %{status}）。"
      fix: "请重启服务器以载入当前的密钥，并查看它的日志。"
    theme_ok:
      message: "论坛的默认主题已加载该组件，且指向本服务器。"
    theme_absent:
      message: "论坛的默认主题没有加载该组件。"
      fix: "请运行 `docent setup`。如果没有任何改动，请在管理后台的“主题和组件”中启用该组件并把它加入默认主题。"
    theme_elsewhere:
      message: "该组件的 server_url 是“%{found}”。"
      fix: "请在管理后台的“主题和组件”中把它设为 %{url}。"
    answers:
      message: "%{model} 正常响应。"
    no_model:
      message: "未设置模型，回答将只包含摘录和链接。"
      fix: "请在环境文件中填入服务商的密钥（如 OPENAI_API_KEY），然后重启服务器。"
    half_configured:
      message: "配置不完整。%{reason}"
      fix: "请补全缺少的内容，然后重启服务器。"
    model_bad_key:
      message: "%{model} 的密钥被拒绝：%{reason}"
      fix: "请在环境文件中填入有效的密钥，然后重启服务器。"
    model_no_credit:
      message: "%{model} 的账户余额不足：%{reason}"
      fix: "请在服务商处充值或提高限额。"
    model_failed:
      message: "%{model} 没有响应：%{reason}"
      fix: "请检查模型名称和服务商地址，并确认服务商运行正常。"
    budget:
      message: "已达到支出上限，无法调用 %{model}。"
      fix: "请在 budget 设置中提高上限，或等待额度重置。"
    no_embeddings:
      message: "未设置向量模型，搜索仅使用关键词。"
    embeddings_failed:
      message: "%{model} 没有返回向量：%{reason}"
      fix: "请检查 DOCENT_EMBEDDING_MODEL、DOCENT_EMBEDDING_URL 及其密钥，或设置 DOCENT_EMBEDDING_MODEL=off。"
