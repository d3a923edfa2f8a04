import { z } from "zod";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";
import { callService, citeResults, optionalText } from "./web/service-call";

const DAY_MS = 86_400_000;

const article = z
  .object({
    title: optionalText,
    url: optionalText,
    description: optionalText,
    publishedAt: optionalText,
    source: z.object({ name: optionalText }).nullish(),
  })
  .transform(({ title, url, description, publishedAt, source }) => ({
    title,
    url,
    text: [source?.name, publishedAt.slice(0, 10), description].filter(Boolean).join(" · "),
  }));

export const searchNews = (services: ToolServices): Tool =>
  defineTool({
    name: "search_news",
    description: "Searches recent news articles.",
    examples: ["What is new on interest rates?"],
    schema: z.object({
      query: z.string().min(1).max(500),
      days: z.int().min(1).max(30).default(7).describe("How far to look back"),
    }),
    offered: () => services.environment.NEWSAPI_KEY !== undefined,
    activity: ({ query }) => ({ kind: "tool", detail: `NewsAPI: ${query}` }),
    async handler({ query, days }, context) {
      const { environment, now = Date.now } = services;
      const from = new Date(now() - days * DAY_MS).toISOString().slice(0, 10);
      const { articles } = await callService(services, {
        service: "NewsAPI",
        url: "https://newsapi.org/v2/everything",
        query: { q: query, from, sortBy: "relevancy", pageSize: 5 },
        headers: { "x-api-key": environment.NEWSAPI_KEY ?? "" },
        reply: z.object({ articles: z.array(article) }),
        signal: context.signal,
      });
      return citeResults(articles, context);
    },
  });
