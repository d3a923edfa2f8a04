import { z } from "zod";

export const groupNames = z.array(z.string().trim().min(1));

function tier(groups: string[], weeklyQuestions: number) {
  return z
    .strictObject({
      groups: groupNames.default(groups),
      weeklyQuestions: z.int().min(0).default(weeklyQuestions),
    })
    .prefault({});
}

export const access = z.strictObject({
  low: tier([], 50),
  medium: tier([], 200),
  high: tier(["staff"], 2000),
});
