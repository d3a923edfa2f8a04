en:
  problems:
    bad_request: "That request could not be understood. Reload the page and try again."
    empty_question: "Type a question first."
    question_too_long: "That question is too long. Shorten it to %{limit} characters or fewer."
    too_large: "That is too large to send. The limit is %{limit} kB."
    unauthorized: "Your sign-in has expired. Reload the page to sign in again."
    forbidden: "You do not have access to the assistant."
    not_found: "That conversation does not exist, or is not yours."
    topic_not_found: "That topic does not exist, or you cannot see it."
    conversation_full: "This conversation is full. Start a new one."
    busy: "An answer is still being written. Wait for it, or stop it first."
    too_fast: "You are sending requests too quickly. Wait a minute, and try again."
    overloaded: "The assistant is answering too many questions at once. Try again in a moment."
    handed_over: "Staff have taken over this conversation. Start a new one to ask me something else."
    hand_over_cooling: "Staff have been asked to help you recently. Please wait for their reply."
    forum_refused: "The forum did not let the assistant send that message. Please tell staff."
    paused: "The assistant is paused. Try again later."
    quota_spent: "You have used up this week's allowance."
    budget_spent: "The assistant has reached this forum's spending limit."
    provider_failed: "The AI service could not answer. This question was not counted; try again."
    provider_stalled: "The AI service stopped responding. This question was not counted; try again."
    stream_cut: "The connection to the AI service broke off. This question was not counted; try again."
    interrupted: "The assistant restarted before it finished. Try again."
    disk_full: "The assistant's server has no room left on its disk. Please tell staff."
    forum_unreachable: "The assistant could not reach the forum. Try again in a moment."
    internal: "Something went wrong in the assistant. Try again, and tell staff if it keeps happening."
  passages:
    no_model:
      found: "No AI model is set up, so here are the passages that best match your question."
      nothing: "No AI model is set up, and no passage on the forum matches your question."
    model_down:
      found: "The AI model is not answering, so here are the passages that best match your question."
      nothing: "The AI model is not answering, and no passage on the forum matches your question."
  cut_short: "This answer was cut short at its length limit."
  blocked: "I cannot help with that subject here."
  alerts:
    bad_key:
      title: "The assistant's API key was refused"
      text: "%{provider} refused the assistant's API key, so what that key is for does not work: answers, search by meaning or painting. A member who gets passages instead of an answer is not charged. Put a valid key in the server's environment file, restart it, and run `docent doctor`."
    no_credit:
      title: "The assistant has run out of credit"
      text: "%{provider} says that the account has no credit left, so what it pays for does not work: answers, search by meaning or painting. A member who gets passages instead of an answer is not charged. Add credit, or raise the limit at the provider."
    near_cap:
      title: "The assistant is near its spending cap for %{period}"
      text: "It has used %{percent}% of its cap for %{period}. At the cap it stops answering until the period ends. The cap is in the console's settings."
    quota_spent:
      title: "%{username} has used up their weekly allowance"
      text: "`%{username}` cannot ask the assistant again until Monday. To start their week afresh, reply `@%{bot} reset allowance`."
  posted:
    sources: "Sources"
    related: "Related posts"
    made_by_ai: "Written by AI. It can be wrong."
    made_by_search: "Found by an automatic search."
    inner_thoughts: "Inner thoughts"
    how_to_stop: "Reply `@%{bot} mute` to stop it here, or `@%{bot} opt out` for all your posts."
    retry_at: "Try again after %{time}."
  quick_chat:
    title: "A conversation with %{bot}"
    greeting: "Hello! I am %{bot}, this forum's AI assistant. What would you like to know?"
  hand_over:
    title: "Help wanted by %{username}"
    intro: "@%{username} has asked for a person to help. I will stay out of this conversation."
    link: "Where it began"
    summary: "Summary, written by AI"
    transcript: "Transcript"
    no_transcript: "The conversation is not shown, as not everyone here may read it."
    withheld: "(Not shown: it drew on something that not everyone here may read.)"
    done: "I have passed this to staff, who will reply in [this message](%{url})."
  commands:
    mute:
      phrases: "mute|be quiet|stop replying|stop answering|stop the bot replying|stop the bot from replying"
      done: "I will stay quiet here. Write `@%{bot} unmute` to bring me back."
      refused: "Only staff, or whoever started this conversation, can mute me here. Write `@%{bot} opt out` and I will not answer you unless you mention me."
    unmute:
      phrases: "unmute"
      done: "I will answer here again."
    opt_out:
      phrases: "opt out|stop replying to me"
      done: "I will not answer you unless you mention or message me. Write `@%{bot} opt in` to undo this."
    opt_in:
      phrases: "opt in"
      done: "I will answer your posts again."
    hand_over:
      phrases: "talk to a human|human|talk to a person|talk to staff|hand over"
      "off": "Handing over to staff is not set up on this forum."
    reset_quota:
      phrases: "reset allowance"
      done: "Their allowance is whole again."
