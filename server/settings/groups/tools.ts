import { z } from "zod";
import { providerName } from "../service-keys";

/** Tool names, in which `*` stands for any text. */
const names = z.array(z.string().trim().min(1)).default(["*"]);

export const tools = z.strictObject({
  low: names,
  medium: names,
  high: names,
  wikipedia: z.boolean().default(false),
  /** `auto` takes the first of SearXNG, SerpApi and Jina that is configured. */
  webSearch: z.enum(["auto", "searxng", "serpapi", "jina", "off"]).default("auto"),
  /** `auto` takes Firecrawl or Jina if either has a key, and is otherwise off. */
  pageReader: z.enum(["auto", "direct", "firecrawl", "jina", "off"]).default("auto"),
  /** Pictures and PDFs on the forum or pasted into the panel. */
  attachments: z.boolean().default(true),
  /** Also those that a post shows from another site, which then sees a request from Docent. */
  hotLinks: z.boolean().default(true),
  painting: z
    .strictObject({
      enabled: z.boolean().default(false),
      provider: providerName.default("openai"),
      model: z.string().trim().min(1).default("gpt-image-2.6-flare"),
      quality: z.enum(["low", "medium", "high"]).default("medium"),
    })
    .prefault({}),
  userFields: z.boolean().default(false),
});
