import { z } from "zod";

export const groupNames = z.array(z.string().trim().min(1));

interface Tier {
  groups: string[];
  weeklyQuestions: number;
}

const tier = (
  groups: string[],
  weeklyQuestions: number,
): z.ZodPrefault<z.ZodType<Tier, Partial<Tier>>> =>
  z
    .strictObject({
      groups: groupNames.default(groups),
      weeklyQuestions: z.int().min(0).default(weeklyQuestions),
    })
    .prefault({});

export const access = z.strictObject({
  low: tier([], 50),
  medium: tier([], 200),
  high: tier(["staff"], 2000),
});
