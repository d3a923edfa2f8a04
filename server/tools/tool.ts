import type { z } from "zod";
import type { Activity } from "../../protocol/events";
import type { Audience, Member } from "../access/audience";
import type { Tier } from "../access/tiers";
import type { Citable, Evidence } from "../agent/evidence";
import type { Allowance } from "../discourse/allowance";
import type { Passage } from "../knowledge/passage";
import type { Locale } from "../texts";

/** What a tool knows of the answer that it works for. */
export interface ToolContext {
  answerId: string;
  /** Undefined for a visitor. */
  asker?: Member;
  tier: Tier;
  audience: Audience;
  /** Whether only the asker and the bot are in the conversation. */
  isPrivate: boolean;
  locale: Locale;
  evidence: Evidence;
  allowance: Allowance;
  signal: AbortSignal;
  /** Forum passages that the audience may read, already checked against the forum. */
  search(text: string): Promise<Passage[]>;
  /** Makes the items numbered sources, and returns them as text for the model. */
  cite(items: Citable[]): string;
  /** Passes the conversation to staff, where that is set up. Returns what to tell the member. */
  handOver?: () => Promise<string>;
}

export interface Tool<Schema extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  /** Questions that should lead to this tool. */
  examples: string[];
  schema: Schema;
  /** What the typing indicator says meanwhile. */
  activity?(input: z.output<Schema>): Activity;
  /** Returns text for the model. */
  handler(input: z.output<Schema>, context: ToolContext): string | Promise<string>;
}

export function defineTool<Schema extends z.ZodType>(tool: Tool<Schema>): Tool<Schema> {
  return tool;
}
