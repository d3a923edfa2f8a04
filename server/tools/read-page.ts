import { z } from "zod";
import { requireFetchable } from "./privacy";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";
import { fetchPublic, resolvePublic } from "./web/address-guard";
import { MEGABYTE } from "./web/capped-body";
import { citePart, type DocumentText, partNumber, readDocument } from "./web/document-text";
import { bearer, callService, optionalText } from "./web/service-call";

type Reader = (url: string, services: ToolServices, signal: AbortSignal) => Promise<DocumentText>;

const HOUR_MS = 3_600_000;

const jinaReply = z.object({
  data: z.object({ title: optionalText, content: optionalText, warning: optionalText }),
});
const firecrawlReply = z.object({
  data: z.object({
    markdown: optionalText,
    metadata: z.object({
      title: z
        .union([optionalText, z.array(z.string()).transform(([first = ""]) => first)])
        .default(""),
      statusCode: z.number().default(200),
    }),
  }),
});

// Both services succeed even when the page did not, and may run inside the admin's own network.
const READERS: Record<"direct" | "jina" | "firecrawl", Reader> = {
  async direct(url, { network }, signal) {
    return readDocument(await fetchPublic(url, { limit: 10 * MEGABYTE, signal, network }), signal);
  },

  async jina(url, services, signal) {
    await resolvePublic(new URL(url), services.network);
    const { data } = await callService(services, {
      service: "Jina",
      url: `https://r.jina.ai/${url}`,
      headers: { ...bearer(services.environment.JINA_API_KEY), "x-retain-images": "none" },
      reply: jinaReply,
      signal,
    });
    if (/error \d{3}|captcha/i.test(data.warning)) throw new Error(data.warning);
    return { title: data.title, text: data.content };
  },

  async firecrawl(url, services, signal) {
    await resolvePublic(new URL(url), services.network);
    const { FIRECRAWL_URL = "https://api.firecrawl.dev/v2", FIRECRAWL_API_KEY } =
      services.environment;
    const { data } = await callService(services, {
      service: "Firecrawl",
      url: `${FIRECRAWL_URL}/scrape`,
      headers: bearer(FIRECRAWL_API_KEY),
      body: { url, formats: ["markdown"], maxAge: HOUR_MS },
      reply: firecrawlReply,
      signal,
    });
    const { title, statusCode } = data.metadata;
    if (statusCode >= 400) throw new Error(`The page answered HTTP ${statusCode}.`);
    return { title, text: data.markdown };
  },
};

function readerOf({ settings, environment }: ToolServices): Reader | undefined {
  const { pageReader } = settings.current.tools;
  const firecrawl =
    (environment.FIRECRAWL_API_KEY ?? environment.FIRECRAWL_URL) ? READERS.firecrawl : undefined;
  if (pageReader === "auto")
    return firecrawl ?? (environment.JINA_API_KEY ? READERS.jina : undefined);
  return { ...READERS, firecrawl, off: undefined }[pageReader];
}

export const readPage = (services: ToolServices): Tool =>
  defineTool({
    name: "read_page",
    description: "Reads a web page whose address the member or a source gave.",
    examples: ["What does this article say?"],
    schema: z.object({ url: z.url({ protocol: /^https?$/ }).max(2000), part: partNumber }),
    // Addresses have a rule of their own.
    trusted: true,
    timeoutMs: 45_000,
    offered: () => readerOf(services) !== undefined,
    activity: ({ url }) => ({ kind: "reading", detail: new URL(url).hostname }),
    async handler({ url, part }, context) {
      if (url.startsWith(`${services.forum.url}/t/`))
        throw new Error("Use read_topic for this forum's topics.");
      requireFetchable(url, context, services.map);
      const reader = readerOf(services);
      if (!reader) throw new Error("Reading pages is turned off.");
      const { title, text } = await reader(url, services, context.signal);
      return citePart({ title: title || new URL(url).hostname, url, text }, part, context);
    },
  });
