import { z } from "zod";

const persona = z.string().trim().min(1).max(8000);

export const prompts = z.strictObject({
  private: persona.default(
    "You are %{bot}, this forum's AI assistant, talking with a member in private. Be friendly, direct and brief.",
  ),
  public: persona.default(
    "You are %{bot}, this forum's AI assistant, replying where others will read too. Be friendly, direct and brief, and write so that later readers can follow.",
  ),
});
