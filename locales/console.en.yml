en:
  navigation: "Console"
  loading: "Loading…"
  leave: "You have unsaved changes. Leave without saving them?"
  unsaved: "Not saved yet."
  reset: "Reset to default"
  sign_in:
    again: "Sign in again"
    expired: "Your sign-in has run out, and nothing here is lost. Log in to the forum, allow this page to open a window, and try again."
  refusals:
    admins_only: "Only the forum's admins can use the console."
    no_reader_key: "Docent cannot confirm that you are an admin, because DOCENT_READER_KEY is not set. Run docent setup."
    no_member: "The forum has no member with that username."
    no_group: "The forum has no group named %{name}."
    no_answer: "That answer is no longer stored."
    invalid: "Nothing was changed. Correct the marked field and try again."
    conflict: "Someone else changed this while you were editing, so nothing was saved. Read their version; saving again replaces it."
  ratings:
    up: "Helpful"
    down: "Not helpful"
  overview:
    title: "Overview"
    intro: "How the assistant is doing. Days are in UTC."
    answering: "The assistant is answering"
    answering_help: "Pausing stops new answers at once in the panel, topics, messages and chat."
    paused: "The assistant is paused"
    paused_help: "No member gets an answer until you turn this off. Indexing goes on."
    pause: "Pause everywhere"
    index: "Posts indexed"
    reading: "%{done} read"
    embedding: "%{done} embedded"
    ready: "up to date"
    day: "Spent today"
    month: "Spent this month"
    cap: "of %{cap}"
    token_count: "%{count} tokens"
    activity: "Activity"
    period: "Period"
    days: "%{count} days"
    questions: "Questions"
    dollars: "Cost"
    tokens: "Tokens of models with no price"
    speed: "Average wait for the first word"
    ratings: "Rated helpful"
    peak: "Peak %{value}"
    unhealthy: "The last health check, below, found a fault."
  health:
    title: "Health"
    checked: "Last checked %{time}."
    never: "Not checked yet."
    cost: "A check tries every link for real, with one small paid call for each model."
    run: "Check now"
    running: "Checking…"
    ok: "OK"
    warning: "Warning"
    failed: "Failed"
    skipped: "Skipped"
  answers:
    title: "Answers"
    intro: "Every question and what became of it, newest first."
    export: "Export CSV"
    show: "Show"
    all: "All"
    down: "Not helpful"
    up: "Helpful"
    unanswered: "No source"
    failed: "Failed"
    question: "Question"
    outcome: "Outcome"
    where: "Where"
    first_word: "First word"
    when: "When"
    no_text: "(no text kept)"
    none: "There are no such answers."
    newest: "Newest"
    older: "Older"
  answer:
    title: "Answer"
    member: "Asked by"
    member_number: "Member %{id}"
    total: "Whole answer"
    tokens: "Tokens"
    no_text: "No text is kept of a chat DM, which admins cannot read, or of a conversation that was deleted."
    correct: "Correct this answer"
    correct_help: "What you write becomes a source for later questions. The answer above stays as it is."
  surfaces:
    panel: "Panel"
    topic: "Topic"
    pm: "Message"
    channel: "Chat channel"
    dm: "Chat DM"
    terminal: "Terminal"
    api: "API"
    preview: "Preview"
    trial: "Trial run"
  statuses:
    stopped: "Stopped"
    failed: "Failed"
    silent: "Silent"
    blocked: "Blocked"
  trace:
    title: "Trace"
    search: "Search"
    check: "Source check"
    chat: "Model"
    tool: "Tool"
    prompt: "What the model was given"
  gaps:
    title: "Gaps"
    intro: "The latest 1,000 questions for which the forum had no source, grouped by subject. Write a topic, or answer one here."
    last: "Last asked %{time}"
    answer: "Answer it"
    none: "No question is waiting for a source."
  corrections:
    title: "Corrections"
    intro: "Answers that admins wrote. They are searched and cited like posts, and kept until you delete them."
    none: "There are none yet. Open an answer or a gap to write one."
    question: "Question"
    question_help: "Members see this as the source's title. Take out anything personal."
    answer: "The right answer"
    audience: "Who may be given it"
    audience_help: "The question may have been asked in private."
    everyone: "Everyone"
    groups: "Only members of these groups"
    save: "Save correction"
    saved: "Saved. It is a source from now on."
    edit: "Edit"
    delete: "Delete"
    confirm: "Delete the correction for “%{question}”?"
  prompts:
    title: "Prompts"
    intro: "What the model is told. Staff get a draft in their private conversations and in previews, before members do."
    placeholders: "%{bot} is the bot's name and %{forum} the forum's address."
    publish: "Publish"
    draft: "Save as draft"
    discard: "Discard draft"
    is_draft: "Draft"
    members_get: "Members still get:"
    after_publish: "Published. Everyone gets it now."
    after_draft: "Saved as a draft. Try it, then publish it."
    after_discard: "The draft is discarded."
    history: "History"
    outside: "set outside the console"
    restore: "Use this"
  prompt_names:
    private:
      label: "In private"
      help: "Who the bot is when it is alone with a member."
    public:
      label: "In public"
      help: "Who the bot is where others read too."
    sources:
      label: "Using sources"
      help: "Added whenever the forum was searched."
    autoReply:
      label: "New topics"
      help: "For a category that has no prompt of its own."
    review:
      label: "Review"
      help: "Has the model check its answer, when review is on."
    memory:
      label: "Memory"
      help: "Sums up the older part of a long conversation."
    title:
      label: "Titles"
      help: "Names a new conversation."
    handOver:
      label: "Handover"
      help: "Sums up a conversation for the staff who take it over."
  categories:
    title: "Categories"
    intro: "Where the bot replies to new topics unasked. The same editor is in each category's settings on the forum."
    choose: "Choose a category."
    sourced: "Sourced"
    always: "Always"
    whisper: "Whisper"
  texts:
    title: "Texts"
    intro: "What the server writes for members and staff. The same editor is on the theme component's admin page, below the texts of the button and panel."
    heading: "Texts from the Docent server"
    help: "Refusals, notices, the notes under the bot's posts, and the category editor. A change is in force at once. Words in %{…} are filled in."
    language: "Language"
    filter: "Filter"
    none: "No text matches."
    save: "Save"
    reset: "Reset to default"
    saved: "Saved."
    leave: "A text has unsaved changes. Leave without saving them?"
    theirs: "Their version:"
  category_prompt:
    title: "AI reply to new topics"
    intro: "When the bot replies"
    "off": "Do not reply"
    sourced: "Reply only when the forum has a good source"
    always: "Always reply"
    whisper: "Whisper a suggested reply to staff"
    whisper_needs: "First turn on Whispers in the console's settings, under Replies, and run docent setup again."
    prompt: "Prompt"
    prompt_help: "Write in the first person, as the topic's author asking the bot. Members never see it. For example: “Welcome me, point me to up to three topics that may solve my problem, and ask for my version if I left it out.”"
    persona: "Persona (optional)"
    persona_help: "Who the bot is in these replies, in place of its usual public prompt. For example: “You are a patient support engineer.”"
    save: "Save AI reply"
    discard: "Discard changes"
    saved: "Saved."
    unsaved: "Not saved yet. Only this button saves it."
    leave: "The AI reply has unsaved changes. Leave without saving them?"
    theirs: "Their version:"
    topic: "Try it on a recent topic"
    preview: "Preview"
    stop: "Stop"
    preview_help: "Nothing is posted. A preview counts towards the spending cap."
    no_topics: "There is nothing to preview on: the bot can see no topic in this category."
    silent: "The bot would not reply, as the forum has no good source for this topic."
  quota:
    title: "A member's quota"
    username: "Username"
    look_up: "Look up"
    reset: "Reset this week"
    no_access: "@%{username} is in no tier, and cannot ask."
    questions: "@%{username} (%{tier}) has %{left} of %{limit} questions left until %{time}."
    tokens: "@%{username} (%{tier}) has %{left} of %{limit} tokens left until %{time}."
  settings:
    title: "Settings"
    intro: "Changes apply at once, without a restart. Keys and addresses are in the server's environment."
    export: "Export JSON"
    save: "Save changes"
    saved: "Saved and in force."
    unset: "Default"
    contested: "Someone else has set this to: %{value}"
    shorten: "Everything older than %{days} days will be deleted for good. Go ahead?"
  sections:
    general: "General"
    access: "Access"
    budget: "Spending cap"
    agent: "Conversations"
    models: "Models"
    replies: "Replies"
    tools: "Tools"
    knowledge: "Knowledge"
  groups:
    panel: "Quick chat"
    access: "Quotas"
    access_low: "Low tier"
    access_medium: "Medium tier"
    access_high: "High tier"
    agent_blocked: "Blocked subjects"
    models_low: "Different for the low tier"
    models_medium: "Different for the medium tier"
    models_high: "Different for the high tier"
    models_fallback: "Fallback, for when a model fails"
    replies_handOver: "Handover to staff"
    tools_painting: "Painting pictures"
  options:
    "true": "On"
    "false": "Off"
    "off": "Off"
    auto: "Automatic"
    en: "English"
    zh_CN: "简体中文"
    ja: "日本語"
    none: "None"
    minimal: "Minimal"
    low: "Low"
    medium: "Medium"
    high: "High"
    xhigh: "Very high"
    max: "Highest"
  fields:
    locale:
      label: "Language"
      help: "Of the text that the bot posts around its answers."
    retentionDays:
      label: "Keep for (days)"
      help: "Older conversations, answers and traces are deleted for good. A deleted or anonymised member's go at once."
    panel_opens:
      label: "The button opens"
      help: "Where members talk to the bot."
      panel: "A panel on the page"
      chat: "A chat DM"
      pm: "A personal message"
      "off": "Nothing: hide the button"
    panel_greeting:
      label: "Greeting"
      help: "Shown in a new conversation, with no model call."
    panel_starters:
      label: "Suggested questions"
      help: "One a line, up to six."
    access_tier_groups:
      label: "Groups"
      help: "Separated by commas, such as everyone, trust_level_1 or staff. A member gets their highest tier; one in none cannot ask."
    access_tier_weeklyQuestions:
      label: "Questions a week"
      help: "For each member, when quotas count questions."
    access_tier_weeklyTokens:
      label: "Tokens a week"
      help: "For each member, when quotas count tokens."
    access_unit:
      label: "Quotas count"
      help: "Weeks start on Monday at 00:00 UTC. A failed answer is free."
      questions: "Questions"
      tokens: "Tokens"
    access_tellStaff:
      label: "Tell staff when someone runs out"
      help: "By message, at most once a week for each member."
    budget_dailyDollars:
      label: "Dollars a day"
      help: "For all paid calls together. A call that would pass it is not made."
    budget_monthlyDollars:
      label: "Dollars a month"
      help: "Staff are told before a cap is reached."
    budget_dailyTokens:
      label: "Tokens a day"
      help: "The daily cap for models with no known price."
    budget_monthlyTokens:
      label: "Tokens a month"
      help: "The monthly cap for models with no known price."
    budget_prices:
      label: "Your own prices"
      help: 'Dollars per million tokens, as in {"my-model": {"input": 1, "output": 5}}.'
    agent_rounds:
      label: "Rounds kept word for word"
      help: "Older questions and answers are folded into a summary."
    agent_innerThoughts:
      label: "Show tool calls in messages"
      help: "Collapsed, with the answer."
    agent_blocked_examples:
      label: "Example questions"
      help: "One a line. Questions like these are refused. The refusal is server.blocked, under Texts."
    agent_blocked_similarity:
      label: "Likeness needed"
      help: "From 0.1 to 1. A lower value refuses more."
    models_provider:
      label: "Provider"
      help: "Its key must be in the environment."
    models_model:
      label: "Model"
      help: "Its name at the provider. Empty keeps the default."
    models_api:
      label: "API"
      help: "Only for a server that does not speak its provider's usual one."
    models_effort:
      label: "Reasoning effort"
      help: "More is slower and costs more."
    models_contextTokens:
      label: "Context tokens"
      help: "How much of the model's window to use, the answer included."
    models_outputTokens:
      label: "Answer tokens"
      help: "The cap on one reply, reasoning included."
    models_replayReasoning:
      label: "Replay reasoning"
      help: "Gives the model its reasoning back after a tool call."
    models_parameters:
      label: "Further request fields"
      help: 'As in {"temperature": 0.3}.'
    models_mode:
      label: "Mode"
      help: "Plain chat has no search and no tools."
      agent: "Search and tools"
      chat: "Plain chat"
    models_review:
      label: "Review before posting"
      help: "The model checks and revises its answer, with a second call."
    models_firstTokenSeconds:
      label: "Wait for the first word (seconds)"
      help: "Empty picks a time that suits the model."
    models_stallSeconds:
      label: "Longest silence (seconds)"
      help: "Once an answer has begun."
    replies_privateMessages:
      label: "Answer personal messages"
      help: "Those that are sent to the bot."
    replies_chat:
      label: "Answer in chat"
      help: "In DMs, and in channels when it is mentioned."
    replies_whispers:
      label: "Whispers"
      help: "Lets it read and write whispers. Run docent setup again after a change."
    replies_categories:
      label: "Answer only in"
      help: "With their subcategories and channels. None means everywhere."
    replies_otherBots:
      label: "Other bots"
      help: "Usernames that it never answers, separated by commas."
    replies_delaySeconds:
      label: "Wait for follow-ups (seconds)"
      help: "Messages within this time get one answer."
    replies_lookBehind:
      label: "Earlier messages to read"
      help: "Up to 25."
    replies_readCategory:
      label: "Read the category"
      help: "Its description and pinned topic."
    replies_readBio:
      label: "Read the asker's bio"
      help: "It is then sent to the model's provider."
    replies_badge:
      label: "Badge"
      help: "Granted for a first conversation. Run docent setup again after a change."
    replies_alertGroups:
      label: "Groups to alert"
      help: "Told of a refused key, spent credit or a cap that is near."
    replies_handOver_groups:
      label: "Groups that take over"
      help: "With none, handover is not offered."
    replies_handOver_coolDownHours:
      label: "Hours between handovers"
      help: "For each member."
    tools_low:
      label: "Tools of the low tier"
      help: "Names, separated by commas. * stands for any text, as in search_*."
    tools_medium:
      label: "Tools of the medium tier"
      help: "Written as above."
    tools_high:
      label: "Tools of the high tier"
      help: "Written as above."
    tools_wikipedia:
      label: "Wikipedia"
      help: "Lets the bot search it."
    tools_webSearch:
      label: "Web search"
      help: "Automatic takes the first service that is configured."
    tools_pageReader:
      label: "Reading web pages"
      help: "Automatic takes Firecrawl or Jina if either has a key."
      direct: "From this server"
    tools_attachments:
      label: "Pictures and PDFs"
      help: "Those on the forum, or pasted into the panel."
    tools_hotLinks:
      label: "Also from other sites"
      help: "That site then sees a request from Docent."
    tools_userFields:
      label: "Profile questions"
      help: "Asks members for empty user fields. Run docent setup again after a change."
    tools_painting_enabled:
      label: "Paint on request"
      help: "Each picture counts towards the spending cap."
    tools_painting_provider:
      label: "Provider"
      help: "Its key must be in the environment."
    tools_painting_model:
      label: "Model"
      help: "Its name at the provider."
    tools_painting_quality:
      label: "Quality"
      help: "Higher costs more."
    knowledge_categories:
      label: "Categories to index"
      help: "With their subcategories. With none and no trust level, every public one is."
    knowledge_trustLevel:
      label: "Index for trust level"
      help: "From 0 to 4: indexes what that level may read. Answers still use only what their readers may read."
    knowledge_recheckSeconds:
      label: "Look for missed changes (seconds)"
      help: "Each look reads 100 posts."
    knowledge_boostGroups:
      label: "Prefer posts by"
      help: "Groups, separated by commas."
    knowledge_boostTags:
      label: "Prefer topics tagged"
      help: "Tags, separated by commas."
