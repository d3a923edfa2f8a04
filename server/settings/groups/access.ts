import { z } from "zod";

export const groupNames = z.array(z.string().trim().min(1));

export interface TierSettings {
  groups: string[];
  weeklyQuestions: number;
  weeklyTokens: number;
}

function tier(
  groups: string[],
  questions: number,
): z.ZodPrefault<z.ZodType<TierSettings, Partial<TierSettings>>> {
  return z
    .strictObject({
      groups: groupNames.default(groups),
      weeklyQuestions: z.int().min(0).default(questions),
      weeklyTokens: z
        .int()
        .min(0)
        .default(questions * 4000),
    })
    .prefault({});
}

export const access = z.strictObject({
  low: tier([], 50),
  medium: tier([], 200),
  high: tier(["staff"], 2000),
  /** Which of a tier's two weekly limits applies. */
  unit: z.enum(["questions", "tokens"]).default("questions"),
  /** Tells staff when a member runs out. */
  tellStaff: z.boolean().default(false),
});
