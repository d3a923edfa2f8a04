/** A DiscourseConnect payload and its signature. */
export interface SignedPayload {
  sso: string;
  sig: string;
}

export type QuickChatMode = "panel" | "chat" | "pm" | "off";

export interface Bot {
  username: string;
  name: string;
  avatarUrl: string | null;
}

/** What is left of a member's week. */
export interface Quota {
  unit: "questions" | "tokens";
  limit: number;
  left: number;
  resetsAt: string;
}

export interface Session {
  /** Sent as `Authorization: Bearer`. On a 401, sign in again and repeat the request once. */
  token: string;
  expiresAt: string;
  member: { id: number; username: string; admin: boolean };
  /** False for members who may not ask. They can still watch live answers. */
  access: boolean;
  /** Why there is no access, when an admin has paused the bot. */
  paused?: boolean;
  /** Absent without access. `GET /api/quota` gives it afresh. */
  quota?: Quota;
  bot: Bot;
  /** Who receives the member's text. Null when no model is configured. */
  provider: string | null;
  quickChat: QuickChatMode;
  /** Markdown. Empty when the admin has set none. */
  greeting: string;
  starters: string[];
  maxQuestionLength: number;
  /** Whether pictures may be pasted into the panel. */
  canSeePictures: boolean;
  canHandOver: boolean;
  /** The member has asked the bot never to answer their posts unprompted. */
  optedOut: boolean;
  /** The categories, of those that the member can read, in which a new topic gets a reply. */
  autoReplyCategories?: number[];
}

/** A forum path to navigate to, such as `/t/welcome/12`. */
export interface ForumLocation {
  path: string;
}
