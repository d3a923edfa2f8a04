import { z } from "zod";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";
import { callService, citeResults, optionalText } from "./web/service-call";

const page = z.object({
  index: z.number(),
  title: z.string(),
  fullurl: z.string(),
  extract: optionalText,
});
const reply = z.object({
  // Errors come with HTTP 200, and a search without hits has no `query`.
  error: z.never().optional(),
  query: z.object({ pages: z.array(page) }).default({ pages: [] }),
});

export const searchWikipedia = (services: ToolServices): Tool =>
  defineTool({
    name: "search_wikipedia",
    description: "Searches Wikipedia for general knowledge.",
    examples: ["Who was Ada Lovelace?"],
    schema: z.object({
      query: z.string().min(1).max(300),
      language: z
        .string()
        .regex(/^[a-z]{2,3}$/)
        .default("en")
        .describe("Of the query, such as en, de, es, fr, ja or zh"),
    }),
    offered: () => services.settings.current.tools.wikipedia,
    activity: ({ query }) => ({ kind: "tool", detail: `Wikipedia: ${query}` }),
    async handler({ query, language }, context) {
      const found = await callService(services, {
        service: "Wikipedia",
        url: `https://${language}.wikipedia.org/w/api.php`,
        query: {
          action: "query",
          generator: "search",
          gsrsearch: query,
          gsrlimit: 3,
          prop: "extracts|info",
          exintro: 1,
          explaintext: 1,
          inprop: "url",
          format: "json",
          formatversion: 2,
        },
        reply,
        signal: context.signal,
      });
      const pages = found.query.pages.toSorted((a, b) => a.index - b.index);
      return citeResults(
        pages.map(({ title, fullurl, extract }) => ({ title, url: fullurl, text: extract })),
        context,
      );
    },
  });
