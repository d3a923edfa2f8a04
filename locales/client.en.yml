en:
  launcher:
    label: "Ask %{name}"
  panel:
    default_name: "Assistant"
    ai: "AI"
    new: "New conversation"
    close: "Close"
    back: "Back to the conversation"
    cancel: "Cancel"
    loading: "Loading…"
    caution: "Answers are made by AI and can be wrong."
    no_model: "No AI model is set up, so answers quote the forum."
    paused: "The assistant is paused."
    no_access: "Your account cannot use the assistant. The forum's staff can give you access."
  welcome:
    greeting: "Hi, I'm %{name}, an AI assistant. I answer from this forum, with links to the posts."
    summarise: "Summarise this topic"
    provider: "What you write is sent to %{provider} to be answered."
    no_provider: "What you write is not sent to any AI provider."
    readers: "You and this forum's admins can read this conversation."
  composer:
    label: "Your question"
    placeholder: "Ask a question…"
    send: "Send"
    stop: "Stop answering"
    empty: "Write a question first."
    too_long: "A question can have %{max} characters. Shorten yours by %{excess}."
  pictures:
    add: "Add a picture"
    remove: "Remove this picture"
    too_many: "A question can have %{max} pictures."
    unreadable: "“%{name}” could not be read as a picture."
  transcript:
    label: "Conversation"
    you: "You"
    earlier: "Show earlier messages"
    jump: "Go to the latest message"
  activity:
    thinking: "Thinking"
    searching: "Searching the forum"
    reading: "Reading"
    tool: "Using a tool"
    reconnecting: "Reconnecting"
  announce:
    answering: "Writing an answer."
  answer:
    copy: "Copy answer"
    copy_code: "Copy"
    copied: "Copied"
    copy_failed: "Could not copy"
    retry: "Try again"
    stopped: "Stopped"
    image: "Image"
    helpful: "Helpful"
    unhelpful: "Not helpful"
  quota:
    questions: "Questions left: %{left}. Resets %{time}."
    tokens: "Tokens left: %{left}. Resets %{time}."
  sources:
    cited: "Sources"
    related: "Related posts"
    more: "More related posts (%{number})"
    open: "Open"
    citation: "Source %{number}: %{title}"
  history:
    title: "Earlier conversations"
    empty: "Your conversations will be listed here."
    more: "Show more"
    delete: "Delete"
    delete_one: "Delete “%{title}”"
    question: "Delete “%{title}” for good?"
  post:
    ask: "Ask %{name} about this post"
    subject: "About post %{number}"
    forget: "Do not ask about this post"
    explain: "Explain this post"
    related: "Find posts related to this one"
  hand_over:
    label: "Ask a person"
    question: "Send this conversation to the staff in a private message?"
    confirm: "Send"
    sending: "Sending…"
  live:
    whisper: "Whisper"
  preferences:
    opt_out: "%{name} answers my posts only when I ask it to"
    hide_button: "Hide the quick-chat button on this device"
    hint: "These choices are saved at once."
    saved: "Saved."
  failure:
    offline: "The assistant cannot be reached. Check your connection and try again."
    signed_out: "Log in to the forum, then reload this page."
    sign_in_failed: "The forum could not sign you in to the assistant. If this goes on, tell the staff."
    retry_at: "Available again: %{time}."
  theme_metadata:
    description: "An AI assistant that answers from this forum, with links to the posts."
    settings:
      server_url: "The address of your Docent server, such as https://docent.example.com. Nothing is shown while this is blank."
      button_icon: "The Font Awesome icon on the quick-chat button. Leave blank for the bot's avatar."
      button_label: "The label of the quick-chat button. Leave blank for the text launcher.label, which can be translated."
      button_corner: "The bottom corner for the button and the panel. End is the right in English, and the left in right-to-left languages."
      button_hidden_on: "Paths on which the button is left out, each with everything below it, such as /admin or /c/staff."
      post_menu_button: "Add a button to each post that asks about it."
