import type { Problem, Source } from "./conversation";
import type { ProgressEvent } from "./events";
import type { Quota } from "./session";

// What the routes below /api/admin exchange. Times are ISO strings.

export interface AdminProblem extends Problem {
  /** Why values were refused, by dotted name. */
  faults?: { field: string; reason: string }[];
  /** Someone else has saved since the writer last read. */
  isConflict?: boolean;
}

export interface Site {
  forumUrl: string;
  /** Subcategories are named with their parents. */
  categories: { id: number; name: string; mode: CategoryPrompt["mode"] }[];
}

/** One day in UTC. */
export interface Day {
  date: string;
  questions: number;
  up: number;
  down: number;
  /** How many answers had a first word, and their waits for it added up. */
  timed: number;
  waitMs: number;
  dollars: number;
  /** Of models with no known price. */
  tokens: number;
}

export interface Spending {
  period: "day" | "month";
  spent: { dollars: number; tokens: number };
  cap: { dollars: number; tokens: number };
}

export interface Health {
  at: string;
  findings: { status: string; title: string; message: string; fix?: string }[];
}

export interface Overview {
  paused: boolean;
  index: { phase: "reading" | "embedding" | "ready"; done: number; posts: number };
  spending: Spending[];
  /** Oldest first, with none left out. */
  days: Day[];
  health?: Health;
}

export interface SettingField {
  /** Dotted, such as `access.low.groups`. */
  name: string;
  /** `names` are short and have no commas; `lines` are sentences. */
  kind:
    "switch" | "choice" | "number" | "line" | "text" | "names" | "lines" | "categories" | "json";
  options?: (string | boolean)[];
  /** Null where there is none. */
  value: unknown;
  default: unknown;
}

/** Both by dotted name. A change to null restores the default. */
export interface SettingsChange {
  changes: Record<string, unknown>;
  expected: Record<string, unknown>;
}

export interface Prompt {
  name: string;
  text: string;
  draft: string | null;
  default: string;
  /** Newest first. The username is empty for a text that was set outside the console. */
  history: { at: string; username: string; text: string }[];
}

export interface PromptChange {
  action: "publish" | "draft" | "discard";
  text: string;
  expected: Pick<Prompt, "text" | "draft">;
}

export interface CategoryPrompt {
  mode: "off" | "sourced" | "always" | "whisper";
  prompt: string;
  persona: string;
}

export const CATEGORY_PROMPT_TEXTS = [
  ...["title", "intro", "off", "sourced", "always", "whisper", "whisper_needs"],
  ...["prompt", "prompt_help", "persona", "persona_help"],
  ...["save", "discard", "saved", "unsaved", "leave", "theirs"],
  ...["topic", "preview", "stop", "preview_help", "no_topics", "silent"],
] as const;

export interface CategoryPromptPage {
  saved: CategoryPrompt;
  /** What an empty prompt stands for. */
  defaultPrompt: string;
  canWhisper: boolean;
  /** The latest, to preview on. */
  topics: { id: number; title: string }[];
  /** They come with the data, so that no member's page has to carry them. */
  texts: Record<(typeof CATEGORY_PROMPT_TEXTS)[number], string>;
}

/** Something that the server writes on the forum, in one language. */
export interface ServerText {
  locale: string;
  key: string;
  default: string;
  /** An admin's own wording. */
  text: string | null;
}

export const TEXTS_PAGE_LABELS = [
  ...["heading", "help", "language", "filter", "none"],
  ...["save", "reset", "saved", "leave", "theirs"],
] as const;

export interface TextsPage {
  /** The language of the bot's posts. */
  locale: string;
  texts: ServerText[];
  labels: Record<(typeof TEXTS_PAGE_LABELS)[number], string>;
}

export type PreviewEvent =
  | ProgressEvent
  | { type: "end"; text: string; sources: Source[]; isSilent: boolean; problem?: Problem };

export const ANSWER_FILTERS = ["all", "down", "up", "unanswered", "failed"] as const;
export type AnswerFilter = (typeof ANSWER_FILTERS)[number];

export interface AnswerSummary {
  id: string;
  at: string;
  surface: string;
  status: string;
  /** Null for a chat DM, or once the conversation is deleted. */
  question: string | null;
  rating: number | null;
  firstWordMs: number | null;
}

export interface AnswerPage {
  answers: AnswerSummary[];
  /** Pass as `before` for the next page. */
  next?: string;
}

export interface TraceStep {
  kind: string;
  name?: string;
  start: number;
  end?: number;
  failed?: boolean;
  input?: string;
  output?: string;
}

export interface AnswerDetail extends AnswerSummary {
  answer: string | null;
  member?: { id: number; username?: string };
  /** Its topic or channel on the forum. */
  url?: string;
  totalMs: number;
  tokens: number;
  dollars: number;
  problem?: string;
  sources: Source[];
  steps: TraceStep[];
  prompt: { role: string; text: string }[];
  correction?: Correction;
}

export interface CorrectionText {
  question: string;
  answer: string;
  /** Who may be given it: `everyone`, or the members of these groups. */
  groups: string[];
}

export interface Correction extends CorrectionText {
  answerId: string;
  username: string;
  at: string;
}

export interface Gap {
  /** The question that is most like the others. */
  subject: string;
  answerId: string;
  count: number;
  lastAt: string;
  others: { answerId: string; question: string }[];
}

export interface MemberQuota {
  username: string;
  /** Both are absent for a member without access. */
  tier?: string;
  quota?: Quota;
}
