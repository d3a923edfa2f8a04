import { z } from "zod";
import type { Citable } from "../agent/evidence";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";
import {
  bearer,
  callService,
  citeResults,
  optionalText,
  type ServiceCall,
} from "./web/service-call";

type Engine = (q: string) => Omit<ServiceCall<Citable[]>, "signal">;

const result = z
  .object({
    title: optionalText,
    url: optionalText,
    link: optionalText,
    answer: optionalText,
    content: optionalText,
    snippet: optionalText,
    description: optionalText,
  })
  .transform(({ title, url, link, answer, content, snippet, description }) => ({
    title,
    url: url || link,
    text: answer || content || snippet || description,
  }));

const searxngReply = z
  .object({ results: z.array(result), unresponsive_engines: z.array(z.unknown()).default([]) })
  // No results while engines are down is an outage, not an answer.
  .refine(
    ({ results, unresponsive_engines }) => results.length > 0 || unresponsive_engines.length === 0,
  )
  .transform(({ results }) => results);

const serpApiReply = z
  .object({
    search_metadata: z.object({ status: z.literal("Success") }),
    answer_box: result.optional().catch(undefined),
    organic_results: z.array(result).default([]),
  })
  .transform(({ answer_box, organic_results }) => [
    ...(answer_box?.text ? [answer_box] : []),
    ...organic_results,
  ]);

function engineOf({ environment, settings }: ToolServices): Engine | undefined {
  const { SEARXNG_URL, SERPAPI_KEY, JINA_API_KEY } = environment;
  const engines = new Map<string, Engine>();
  if (SEARXNG_URL) {
    engines.set("searxng", (q) => ({
      service: "SearXNG",
      url: `${SEARXNG_URL.replace(/\/search$/, "")}/search`,
      query: { q, format: "json" },
      reply: searxngReply,
    }));
  }
  if (SERPAPI_KEY) {
    engines.set("serpapi", (q) => ({
      service: "SerpApi",
      url: "https://serpapi.com/search.json",
      query: { engine: "google", q, api_key: SERPAPI_KEY },
      reply: serpApiReply,
    }));
  }
  if (JINA_API_KEY) {
    engines.set("jina", (q) => ({
      service: "Jina",
      url: "https://s.jina.ai/",
      query: { q },
      headers: { ...bearer(JINA_API_KEY), "x-respond-with": "no-content" },
      reply: z.object({ data: z.array(result) }).transform(({ data }) => data),
      nothing: [],
    }));
  }
  const { webSearch } = settings.current.tools;
  return webSearch === "auto" ? [...engines.values()][0] : engines.get(webSearch);
}

export const searchWeb = (services: ToolServices): Tool =>
  defineTool({
    name: "search_web",
    description: "Searches the web, for what the forum does not cover.",
    examples: ["What is the latest version of Ruby?"],
    schema: z.object({ query: z.string().min(1).max(300) }),
    offered: () => engineOf(services) !== undefined,
    activity: ({ query }) => ({ kind: "tool", detail: query }),
    async handler({ query }, context) {
      const engine = engineOf(services);
      if (!engine) throw new Error("Web search is turned off.");
      const results = await callService(services, { ...engine(query), signal: context.signal });
      return citeResults(results, context);
    },
  });
