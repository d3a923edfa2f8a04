import type { Exchange, Source } from "./conversation";

/** What the bot is doing while no text flows. `detail` is plain text, such as a search query. */
export interface Activity {
  kind: "searching" | "reading" | "thinking" | "tool";
  detail?: string;
}

export type ProgressEvent =
  | { type: "activity"; activity: Activity }
  /** Replaces the whole list. */
  | { type: "sources"; sources: Source[] }
  /** Appends to the answer. */
  | { type: "text"; delta: string };

/**
 * A panel stream opens with `snapshot`, which replaces whatever the browser had, so that asking,
 * retrying and resuming are read alike. A stream that closes without `end` was dropped.
 */
export type ExchangeEvent =
  | { type: "snapshot"; exchange: Exchange; activity?: Activity }
  | ProgressEvent
  | { type: "end"; exchange: Exchange };

/** An answer being written for a topic or PM. The stream closes after `posted` or `idle`. */
export type LiveEvent =
  | { type: "draft"; answer: string; sources: Source[]; whisper: boolean; activity?: Activity }
  | ProgressEvent
  | { type: "posted"; postId: number; postNumber: number }
  /** No answer came, or it was withdrawn. */
  | { type: "idle" };
