import { z } from "zod";

export const agent = z.strictObject({
  /** Past this many questions and answers, the older ones are folded into a summary. */
  rounds: z.int().min(2).max(20).default(8),
  blocked: z
    .strictObject({
      examples: z.array(z.string().trim().min(1).max(500)).max(500).default([]),
      similarity: z.number().min(0.1).max(1).default(0.7),
    })
    .prefault({}),
  /** Shows the tool calls of an answer in a PM, collapsed. */
  innerThoughts: z.boolean().default(false),
});
