import type { Problem, Source } from "../../protocol/conversation";
import type { ProgressEvent } from "../../protocol/events";
import type { Audience, Member } from "../access/audience";
import type { Citable, Provenance } from "../agent/evidence";
import type { Remembered } from "../agent/memory";
import type { Turn } from "../agent/messages";
import type { Allowance } from "../discourse/allowance";
import type { Locale } from "../texts";
import type { Attachment } from "../tools/tool";
import type { Step } from "./trace";

export const MAX_QUESTION_LENGTH = 4000;

/** What every surface builds. They differ only in how the answer is delivered. */
export interface Question {
  id: string;
  surface: "panel" | "topic" | "pm" | "channel" | "dm" | "terminal" | "api" | "preview" | "trial";
  /** The topic, channel or panel conversation. */
  place?: string;
  text: string;
  /** What to do about the text, read as its author's last words: a category's hidden prompt. */
  request?: string;
  /** Undefined for a visitor. */
  asker?: Member;
  /** Whose text it is, when they have not asked. Its record is erased with them. */
  authorId?: number;
  audience: Audience;
  /** Whether only the asker and the bot are in the conversation. */
  isPrivate: boolean;
  /** Kept from visitors, whatever its audience: a whisper, a channel or a mailed ticket. */
  isConfidential?: boolean;
  locale: Locale;
  /** In place of the usual one. */
  persona?: string;
  /** Oldest first. */
  history: Turn[];
  remembered?: Remembered;
  /** The topic on the asker's screen, already read as them. */
  page?: Citable;
  /** Newest first. */
  attachments?: Attachment[];
  /** Where the conversation takes place, and what else the model should know of it. */
  background?: string;
  /** What to search for, when the text is a request about something else. */
  searchText?: string;
  /** What a follow-up refers to. By default, the earlier questions. */
  searchContext?: string[];
  excludeTopicIds?: number[];
  /** Stay silent, with no model call, unless the forum has a source. */
  needsSource?: boolean;
  /** Set when the forum will cook the answer: the usernames that it may mention. */
  posted?: { participants: string[] };
  allowance: Allowance;
  handOver?: () => Promise<string>;
}

export interface Answer {
  text: string;
  sources: Source[];
  provenance: Provenance[];
  /** False when it only quotes passages, or refuses. */
  byModel: boolean;
  /** `silent` only for a question that `needsSource`. */
  status: "done" | "stopped" | "failed" | "silent" | "blocked";
  toolCalls: Step[];
  problem?: Problem;
}

export interface Delivery {
  emit: (event: ProgressEvent) => void;
  /** Aborting it stops the answer, or fails it if the reason is a `Failure`. Its text is kept. */
  signal: AbortSignal;
  /** Stores the finished answer. The member is charged only once this has succeeded. */
  keep?: (answer: Answer) => Promise<void>;
}
