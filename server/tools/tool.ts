import type { z } from "zod";
import type { Activity } from "../../protocol/events";
import type { Audience, Member } from "../access/audience";
import type { Tier } from "../access/tiers";
import type { Citable, Evidence, Provenance } from "../agent/evidence";
import type { Allowance } from "../discourse/allowance";
import type { Passage } from "../knowledge/passage";
import type { Locale } from "../texts";

export interface Attachment {
  /** An `upload://`, web or `data:` address. */
  url: string;
  name: string;
}

/** What a tool knows of the answer that it works for. */
export interface ToolContext {
  answerId: string;
  /** Undefined for a visitor. */
  asker?: Member;
  tier: Tier;
  audience: Audience;
  /** Whether only the asker and the bot are in the conversation. */
  isPrivate: boolean;
  /** Whether visitors cannot read the conversation, though the audience alone would suggest so. */
  isConfidential?: boolean;
  /** Whether the answer becomes a post or a chat message. */
  isPosted: boolean;
  locale: Locale;
  /** The question, and the asker's own earlier messages in the conversation. */
  ownWords: string[];
  /** Whether the prompt holds earlier turns or other people's messages. */
  hasHistory: boolean;
  /** The conversation's pictures and PDFs, newest first. */
  attachments: Attachment[];
  evidence: Evidence;
  allowance: Allowance;
  signal: AbortSignal;
  /** Forum passages that the audience may read, already checked against the forum. */
  search(text: string): Promise<Passage[]>;
  /** Asks the forum whether everyone in the audience may read it. */
  mayRead(origin: Provenance): Promise<boolean>;
  /** Makes the items numbered sources, and returns them as text for the model. */
  cite(items: Citable[]): string;
  /** How many tokens `cite` keeps of what one call gives it. */
  sourceTokens: number;
  /** Puts Markdown straight into the answer. */
  show(markdown: string): void;
  /** Passes the conversation to staff, where that is set up. Returns what to tell the member. */
  handOver?: () => Promise<string>;
}

export interface Tool<Schema extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  /** Questions that should lead to this tool. */
  examples: string[];
  schema: Schema;
  /** Its input goes to no outside party, so it may hold private text. */
  trusted?: boolean;
  timeoutMs?: number;
  /** Leave it out to offer the tool in every conversation. */
  offered?(context: ToolContext): boolean;
  /** Adds to the description what holds in this conversation alone. */
  note?(context: ToolContext): string | undefined;
  /** What the typing indicator says meanwhile. */
  activity?(input: z.output<Schema>): Activity;
  /** Returns text for the model. */
  handler(input: z.output<Schema>, context: ToolContext): string | Promise<string>;
}

export function defineTool<Schema extends z.ZodType>(tool: Tool<Schema>): Tool<Schema> {
  return tool;
}
