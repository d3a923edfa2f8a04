en:
  bio: "I am this forum's AI assistant, not a person. Mention me or send me a message, and I will answer from what has been posted here. I can be wrong, so check my sources."
  badge: "Had a first conversation with the forum's AI assistant"
  privacy:
    provider: "[the model provider]"
    wording: "This forum has an AI assistant, @%{bot}. When you ask it something, or post where it replies by itself, your text, your username, any attachments, the conversation around them and related forum posts are sent to %{provider} to write the answer. Posts in the categories that it searches may also be sent to a provider to be indexed. The forum passes private messages and chats to the assistant's server, which discards those that do not involve the assistant. Your conversations with it are kept on that server for %{days} days, and you can delete those in its panel. Its answers are made by AI and can be wrong."
  checks:
    forum: "Forum"
    server: "Server"
    bot: "Bot"
    keys: "Keys"
    rights: "Rights"
    webhook: "Webhook"
    sign_in: "Sign-in"
    theme: "Theme"
    model: "Model"
    embeddings: "Embeddings"
  doctor:
    skipped:
      message: "Not tried, because an earlier check failed."
    broke_off:
      message: "The check broke off: %{reason}"
      fix: "Try again. If it stays, look at the logs of the forum and the server."
    not_set:
      message: "%{name} is not set."
      fix: "Run `docent setup`, then restart the server."
    forum_ok:
      message: "%{title} answers at %{url}."
    forum_unreachable:
      message: "No Discourse forum answers at %{url}: %{reason}"
      fix: "Set DISCOURSE_URL to the address that a browser shows, and let this machine through any firewall in front of the forum."
    server_ok:
      message: "Docent answers at %{url}."
    server_unreachable:
      message: "Nothing answers at %{url}: %{reason}"
      fix: "Start `docent serve`, and check the DNS, the certificate and the proxy of that address."
    server_is_other:
      message: "What answers at %{url} is not Docent (HTTP %{status})."
      fix: "Start `docent serve`, and point the proxy at DOCENT_HOST and DOCENT_PORT."
    server_not_https:
      message: "The forum uses HTTPS, so browsers will not call %{url}."
      fix: "Put the server behind HTTPS, and run `docent setup --url` with the new address."
    server_outdated:
      message: "The running server does not have this %{name}."
      fix: "Restart the server with the same environment file."
    route_blocked:
      message: "A POST to %{path} got HTTP %{status}."
      fix: "Let the proxy and any firewall pass every path and method on to Docent."
    bot_ok:
      message: "@%{username} has a working key and trust level 4, and is not staff."
    bot_refused:
      message: "The forum refuses DOCENT_BOT_KEY for @%{username}."
      fix: "If the account is suspended or deactivated, undo that. Otherwise run `docent setup`, then restart the server."
    bot_is_staff:
      message: "@%{username} is staff, so its key would give a thief those powers."
      fix: "Take the role away, or uninstall and let `docent setup` create an account."
    bot_trust_level:
      message: "@%{username} has trust level %{level}, so the forum may hold back or refuse its posts."
      fix: "Run `docent setup`."
    key_ok:
      message: "%{name} works, with just the scopes that it needs."
    key_refused:
      message: "The forum refuses %{name}."
      fix: "Run `docent setup`, then restart the server."
    key_lacks:
      message: "%{name} lacks %{scopes}."
      fix: "Run `docent setup`, then restart the server."
    key_wide:
      message: "%{name} may do more than Docent needs."
      fix: "Run `docent setup`, then restart the server."
    rights_ok:
      message: "The bot has the rights for the features that are on."
    cannot_whisper:
      message: "Whispers are on, but the bot may not whisper."
      fix: "Run `docent setup`."
    cannot_chat:
      message: "The bot may not use chat."
      fix: "Add its group to the site setting chat_allowed_groups, or turn off replies.chat."
    no_badge:
      message: "The forum lists no badge named %{name}."
      fix: "Run `docent setup`, and check that badges and this badge are enabled."
    no_group:
      message: "The forum has no group named %{name}."
      fix: "Correct replies.handOver.groups."
    cannot_message:
      message: "The bot may not message the group %{name}, so it cannot hand over."
      fix: "In the group's settings, under Interaction, let everyone message it, or choose another group in replies.handOver.groups."
    cannot_see:
      message: "Category %{id} has auto-reply on, but the bot cannot see it."
      fix: "In the category's security settings, let the bot's group see and reply. If the category is gone, turn its auto-reply off."
    cannot_reply:
      message: "The category %{name} has auto-reply on, but the bot may not reply there."
      fix: "In the category's security settings, let the bot's group reply."
    webhook_ok:
      message: "A change on the forum reached the server."
    webhook_lost:
      message: "A change on the forum did not reach the server within %{seconds} seconds."
      fix: "Run `docent setup`. If it changes nothing, read the webhook's events at %{forum}/admin/api/web_hooks, and run the doctor with the server's own data folder."
    sign_in_ok:
      message: "The bot signed in the way a member's browser does."
    sign_in_off:
      message: "The site setting enable_discourse_connect_provider is off."
      fix: "Run `docent setup`."
    sign_in_no_secret:
      message: "The site setting discourse_connect_provider_secrets lacks this server's host and secret."
      fix: "Run `docent setup`."
    sign_in_origin:
      message: "The server does not let pages from %{origin} call it."
      fix: "Restart the server with this DISCOURSE_URL, and let the proxy leave the Access-Control headers alone."
    sign_in_refused:
      message: "The server refused the forum's answer (HTTP %{status})."
      fix: "Restart the server, so that it has the present keys, and read its log."
    theme_ok:
      message: "The forum's default theme loads the component, with this server's address."
    theme_absent:
      message: "The forum's default theme does not load the component."
      fix: "Run `docent setup`. If it changes nothing, enable the component and add it to the default theme, under Admin, Themes and components."
    theme_elsewhere:
      message: 'The component''s server_url is "%{found}".'
      fix: "Set it to %{url}, under Admin, Themes and components."
    answers:
      message: "%{model} answers."
    no_model:
      message: "No model is set, so answers are passages and links."
      fix: "Put a provider's key, such as OPENAI_API_KEY, in the environment file, and restart the server."
    half_configured:
      message: "The configuration is incomplete. %{reason}"
      fix: "Add what is missing, and restart the server."
    model_bad_key:
      message: "The key for %{model} is refused: %{reason}"
      fix: "Put a valid key in the environment file, and restart the server."
    model_no_credit:
      message: "The account for %{model} has no credit: %{reason}"
      fix: "Add credit, or raise the limit, at the provider."
    model_failed:
      message: "%{model} did not answer: %{reason}"
      fix: "Check the model's name and the provider's address, and that the provider is up."
    budget:
      message: "%{model} cannot be called, because the spending cap has been reached."
      fix: "Raise the cap in the budget settings, or wait for it to reset."
    no_embeddings:
      message: "No embedding model is set, so search goes by keywords alone."
    embeddings_failed:
      message: "%{model} gave no embedding: %{reason}"
      fix: "Check DOCENT_EMBEDDING_MODEL, DOCENT_EMBEDDING_URL and their key, or set DOCENT_EMBEDDING_MODEL=off."
