import type { Tier } from "../access/tiers";
import type { Usage } from "./meter";

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, so possibly empty or malformed. */
  arguments: string;
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  toolCalls?: ToolCall[];
}

export type Message =
  /** A user's `pictures` are `data:` URLs. */
  | { role: "system" | "user"; content: string; pictures?: string[] }
  | AssistantMessage
  | { role: "tool"; callId: string; content: string };

export interface ChatRequest {
  /** One system message, then the conversation. */
  messages: Message[];
  tools: ToolSpec[];
  purpose: string;
  answerId?: string;
  /** Work that no member waits for. It stops at half of the budget. */
  background?: boolean;
  /** Lower than the model's own cap, for titles and the like. */
  outputTokens?: number;
  signal: AbortSignal;
  /** Gets the answer's text as it comes, without any reasoning. */
  onText?: (delta: string) => void;
}

export interface ChatReply {
  /** Append this very object to the messages of the next round. */
  message: AssistantMessage;
  /** The output cap ended it. Such a reply has no tool calls. */
  cutShort: boolean;
  usage: Usage;
  /** The model that wrote it, which can be the fallback. */
  model?: string;
}

export interface ChatModel {
  name: string;
  /** Who receives the text, as a member would know them. */
  provider: string;
  /** In `chat`, the answer gets no search and no tools. */
  mode: "agent" | "chat";
  /** How many tokens a request's messages and tools may hold. */
  promptTokens: number;
  /**
   * One metered call. It rejects with the signal's reason, or with a `Failure`: `budget_spent`,
   * `provider_failed`, `provider_stalled` or `stream_cut`.
   */
  chat(request: ChatRequest): Promise<ChatReply>;
}

export interface ChatModels {
  /** Undefined when no model is configured. */
  forTier(tier: Tier): ChatModel | undefined;
}
