import { z } from "zod";

export const models = z.strictObject({
  contextTokens: z.int().min(2048).default(8192),
  outputTokens: z.int().min(64).default(1500),
});
