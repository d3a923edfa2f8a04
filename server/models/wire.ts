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
  text: (delta: string) => void;
  /** Output that is paid for but not shown. */
  hidden(delta: string): void;
  usage(usage: Usage): void;
}

export interface ReplyReader {
  /** True for the reply's last event. */
  take(event: unknown): boolean;
  /** Undefined if the events ended before the reply did. */
  outcome(): Outcome | undefined;
}

/** Most events are a plain piece of text, and parsing them would take a seventh of a busy server. */
export interface PlainText {
  /** Matches such an event, with a text that has no escapes as its group. */
  pattern: RegExp;
  /** After any other event that holds this word, all are parsed. */
  until?: string;
}

/** One of the two shapes in which providers take a request and stream the reply. */
export interface WireFormat {
  path: string;
  body(prompt: Prompt): Fields;
  effort(effort: string): Fields;
  plainText: PlainText;
  reader(progress: Progress): ReplyReader;
}
