/** A post or document that an answer drew on. The text cites it as `[number]`. */
export interface Source {
  number: number;
  title: string;
  /** Absolute http(s) address. Empty for a document that has none. */
  url: string;
  /** Plain text. */
  excerpt: string;
  username?: string;
  /** False when the model was given the source but did not mark it in the text. */
  cited: boolean;
}

export type ProblemCode =
  | "bad_request"
  | "empty_question"
  | "question_too_long"
  | "too_large"
  | "unauthorized"
  | "forbidden"
  | "not_found"
  | "topic_not_found"
  | "conversation_full"
  | "handed_over"
  | "hand_over_cooling"
  | "paused"
  | "busy"
  | "too_fast"
  | "overloaded"
  | "quota_spent"
  | "budget_spent"
  | "provider_failed"
  | "provider_stalled"
  | "stream_cut"
  | "interrupted"
  | "disk_full"
  | "forum_unreachable"
  | "forum_refused"
  | "internal";

/** The body of every failed request is `{ error: Problem }`. */
export interface Problem {
  code: ProblemCode;
  /** Plain text for the member, in the language of the request. */
  message: string;
  /** ISO time at which trying again can succeed. */
  retryAt?: string;
}

export type AnswerStatus = "streaming" | "done" | "stopped" | "failed";

/** One question and its answer. */
export interface Exchange {
  id: string;
  conversationId: string;
  question: string;
  /** Markdown. Stopped and failed answers keep what had been written. */
  answer: string;
  sources: Source[];
  status: AnswerStatus;
  /** Set when the status is `failed`. */
  problem?: Problem;
  /** The member's thumb: 1 for up, -1 for down. */
  rating?: 1 | -1;
  createdAt: string;
}

export interface ConversationSummary {
  id: string;
  title: string;
  updatedAt: string;
}

export interface Conversation extends ConversationSummary {
  /** Oldest first. */
  exchanges: Exchange[];
}

export interface ConversationPage {
  /** Newest first. */
  conversations: ConversationSummary[];
  /** Pass as `before` to get the next page. Absent on the last one. */
  next?: string;
}
