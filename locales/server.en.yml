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
    rate_limited: "That was too quick. Try again in a moment."
    quota_spent: "You have used all of this week's questions."
    budget_spent: "The assistant has reached this forum's spending limit."
    provider_failed: "The AI service could not answer. This question was not counted; try again."
    provider_stalled: "The AI service stopped responding. This question was not counted; try again."
    stream_cut: "The connection to the AI service broke off. This question was not counted; try again."
    interrupted: "The assistant restarted before it finished. Try again."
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
