import { z } from "zod";
import { groupNames } from "./access";
import { template } from "./prompts";

export const autoReply = z.strictObject({
  /** `sourced` stays silent unless the forum has a good source. */
  mode: z.enum(["sourced", "always", "whisper"]).default("sourced"),
  /** A hidden request, written as if by the topic's author. */
  prompt: template.default(""),
  persona: template.default(""),
});
export type AutoReply = z.output<typeof autoReply>;

export function isOtherBot(
  { otherBots }: { otherBots: string[] },
  username: string | null | undefined,
): boolean {
  return otherBots.some((name) => name.toLowerCase() === username?.toLowerCase());
}

export const replies = z.strictObject({
  privateMessages: z.boolean().default(true),
  chat: z.boolean().default(true),
  whispers: z.boolean().default(false),
  /** Where it answers in topics and channels, subcategories included. Empty means everywhere. */
  categories: z.array(z.int().positive()).default([]),
  autoReply: z
    .record(z.string().regex(/^[1-9]\d*$/, "must be a category id"), autoReply)
    .default({}),
  otherBots: z.array(z.string().trim().min(1)).default([]),
  delaySeconds: z.number().min(0).max(120).default(0),
  lookBehind: z.int().min(0).max(25).default(10),
  readCategory: z.boolean().default(false),
  readBio: z.boolean().default(false),
  badge: z.string().trim().max(100).default(""),
  /** Who is told when the provider refuses the key, and the like. */
  alertGroups: groupNames.default(["moderators"]),
  handOver: z
    .strictObject({ groups: groupNames.default([]), coolDownHours: z.number().min(0).default(24) })
    .prefault({}),
});
