import { z } from "zod";

export const panel = z.strictObject({
  opens: z.enum(["panel", "chat", "pm", "off"]).default("panel"),
  greeting: z.string().max(2000).default(""),
  starters: z.array(z.string().min(1).max(200)).max(6).default([]),
});
