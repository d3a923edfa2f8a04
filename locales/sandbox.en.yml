en:
  sandbox:
    title: Docent sandbox
    navigation: Forum
    topics: Topics
    messages: Messages
    chat: Chat
    preferences: Preferences
    gallery: Components
    console: Console
    categories: Categories
    staff_only: staff only
    signed_in_as: Signed in as
    member: "%{name} (member)"
    admin: "%{name} (admin)"
    scheme: Switch between light and dark
    intro: This is a small stand-in forum. Ask with the button in the corner, or mention @docent in a topic or in chat.
    remote: Docent is reading the public posts of %{url}. Ask with the button in the corner; the sources link to that forum.
    new_topic: New topic
    new_message: New message
    topic: Topic
    replies: Replies
    activity: Activity
    more: Older topics
    empty: Nothing here yet.
    missing: This page does not exist, or you may not read it.
    offline: The sandbox does not answer. Is it still running?
    whisper: whisper
    accepted: accepted answer
    typing: "%{names} is typing…"
    reply: Reply
    replying_to: "Reply to post %{number}"
    reply_hint: Write a reply. Mention @docent to ask the bot.
    chat_hint: Write a message. Mention @docent to ask the bot.
    send: Send
    field_title: Title
    field_category: Category
    field_recipients: To
    field_text: Text
