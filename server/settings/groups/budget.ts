import { z } from "zod";

const dollars = z.number().min(0);

/** Dollars per million tokens. */
const price = z.strictObject({ input: dollars, output: dollars.default(0) });

export const budget = z.strictObject({
  dailyDollars: dollars.default(5),
  monthlyDollars: dollars.default(100),
  dailyTokens: z.int().min(0).default(10_000_000),
  monthlyTokens: z.int().min(0).default(200_000_000),
  prices: z.record(z.string(), price).default({}),
});
