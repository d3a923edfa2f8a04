import type { Message, ToolCall, ToolSpec } from "./chat";
import type { Usage } from "./meter";

export type Fields = Record<string, unknown>;

export interface Prompt {
  messages: Message[];
  tools: ToolSpec[];
  outputTokens: number;
  /** What this provider wants back with a message that it wrote earlier in the turn. */
  replayOf: (message: Message) => unknown;
}

export interface Outcome {
  toolCalls: ToolCall[];
  cutShort: boolean;
  /** Reasoning and signatures, opaque to all but the format that made them. */
  replay: unknown;
}

/** What a stream reports while it is read, so that it is known even if the stream breaks. */
export interface Progress {
  text(delta: string): void;
  /** Output that is paid for but not shown. */
  hidden(delta: string): void;
  usage(usage: Usage): void;
}

export interface ReplyReader {
  /**
   * True if it knew the event, unparsed, for a plain piece of text. Most are, and parsing them would
   * take a seventh of a busy server's time.
   */
  takeText: (data: string) => boolean;
  /** True for the reply's last event. */
  take(event: unknown): boolean;
  /** Undefined if the events ended before the reply did. */
  outcome(): Outcome | undefined;
}

/** Gives `takeText` for events that match the pattern, whose group is a text without escapes. */
export function textTaker(pattern: RegExp, progress: Progress): ReplyReader["takeText"] {
  return (data) => {
    const text = pattern.exec(data)?.[1];
    if (text !== undefined) progress.text(text);
    return text !== undefined;
  };
}

/** One of the two shapes in which providers take a request and stream the reply. */
export interface WireFormat {
  path: string;
  body(prompt: Prompt): Fields;
  effort(effort: string): Fields;
  reader(progress: Progress): ReplyReader;
}
