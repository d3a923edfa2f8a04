import { describe, expect, test } from "vitest";
import { openToolbox } from "./harness";

const KEY = "the-right-key";
const PAGE = "https://public.test/guide";
const hit = { title: "A guide", url: PAGE };
const status = (code: number) => Response.json({ error: "Refused." }, { status: code });

/** Each service's documented format. A query of "nothing" finds nothing. */
async function service(request: Request): Promise<unknown> {
  const { origin, pathname, searchParams } = new URL(request.url);
  const query = Object.fromEntries(searchParams);
  const found = <T>(...items: T[]) => (Object.values(query).includes("nothing") ? [] : items);
  const key = request.headers.get("x-api-key") ?? query.api_key ?? query.access_key;
  const isPublic = /wikipedia|searx/.test(origin);
  if (!isPublic && key !== KEY && request.headers.get("authorization") !== `Bearer ${KEY}`)
    return status(401);
  switch (origin + pathname) {
    case "https://ja.wikipedia.org/w/api.php":
      return { error: { code: "maxlag" } };
    case "https://en.wikipedia.org/w/api.php": {
      if (!request.headers.get("user-agent")?.endsWith("(https://forum.example)"))
        return status(429);
      const second = { index: 2, title: "Second", fullurl: `${PAGE}/2` };
      const pages = found<object>(second, {
        index: 1,
        title: hit.title,
        fullurl: PAGE,
        extract: "The gist.",
      });
      return query.formatversion === "2" && pages.length > 0
        ? { query: { pages } }
        : { batchcomplete: true };
    }
    case "https://newsapi.org/v2/everything":
      return {
        articles: found<object>(
          { ...hit, description: "The gist.", source: { name: null } },
          { title: null, url: null },
        ),
      };
    case "https://serpapi.com/search.json": {
      const [result] = found({ title: hit.title, link: PAGE, snippet: "The gist." });
      return {
        search_metadata: { status: "Success" },
        ...(result ? { organic_results: [result] } : { error: "No results." }),
      };
    }
    case "https://s.jina.ai/":
      return found(1).length > 0 ? { data: [{ ...hit, description: "The gist." }] } : status(422);
    case "http://searx.internal/search":
      if (query.q === "outage")
        return { results: [], unresponsive_engines: [["google", "timeout"]] };
      return query.format === "json"
        ? {
            results: found<object>(
              { url: "javascript:alert(1)" },
              { ...hit, content: "The gist." },
            ),
          }
        : status(403);
    case `https://r.jina.ai/${PAGE}`:
      return { data: { ...hit, content: "The gist." } };
    case `https://r.jina.ai/${PAGE}/gone`:
      return {
        data: { content: "Not found", warning: "Target URL returned error 404: Not Found" },
      };
    case "https://api.firecrawl.dev/v2/scrape": {
      const statusCode = (await request.json()).url === PAGE ? 200 : 404;
      return {
        success: true,
        data: { markdown: "The gist.", metadata: { title: [hit.title], statusCode } },
      };
    }
    case "https://api.marketstack.com/v2/tickerslist":
      return {
        data: found({ ticker: "ACME.XMIL", name: "Acme Milan" }, { ticker: "ACME", name: "Acme" }),
      };
    case "https://api.marketstack.com/v2/eod":
    case "https://api.marketstack.com/v2/eod/latest": {
      const date = query.date_from ? "2026-12-18T00:00:00+0000" : "2026-12-31T00:00:00+0000";
      return query.symbols === "ACME"
        ? { data: [{ date, open: 1, high: 3, low: null, close: 2.5, price_currency: "usd" }] }
        : status(422);
    }
  }
  return status(404);
}

const open = async (variables: Record<string, string>, question?: string) => {
  const toolbox = await openToolbox({
    variables,
    service,
    settings: { tools: { wikipedia: true } },
  });
  return { ...toolbox, ...toolbox.conversation(question) };
};

describe.each([
  ["search_wikipedia", {}],
  ["search_news", { NEWSAPI_KEY: KEY }],
  ["search_web", { SERPAPI_KEY: KEY }],
  ["search_web", { JINA_API_KEY: KEY }],
  ["search_web", { SEARXNG_URL: "http://searx.internal/" }],
])("%s with %j", (name, variables) => {
  test("gives numbered sources, the best first", async () => {
    const { call, evidence } = await open(variables);
    expect(await call(name, { query: "a & b" })).toContain("[1] A guide");
    expect(evidence.items[0]).toMatchObject({ ...hit, text: "The gist." });
  });

  test("tells finding nothing from failing", async () => {
    const { call } = await open(variables);
    expect(await call(name, { query: "nothing" })).toBe("Nothing was found.");
  });
});

test("an error inside HTTP 200 is not taken for an empty result", async () => {
  const { call } = await open({ SEARXNG_URL: "http://searx.internal" });
  await expect(call("search_web", { query: "outage" })).rejects.toThrow(
    "SearXNG gave no usable reply",
  );
  await expect(call("search_wikipedia", { query: "a", language: "ja" })).rejects.toThrow(
    "no usable reply",
  );
});

test("a refused key reaches neither the model nor the log", async () => {
  const { call, lines } = await open({ SERPAPI_KEY: "a-wrong-key" });
  await expect(call("search_web", { query: "a" })).rejects.toThrow(/^SerpApi answered HTTP 401\.$/);
  expect(lines.join()).toContain("HTTP 401");
  expect(lines.join()).not.toContain("a-wrong-key");
});

describe.each([{ JINA_API_KEY: KEY }, { FIRECRAWL_API_KEY: KEY }])(
  "read_page with %j",
  (variables) => {
    test("reads a page, and reports one that is gone", async () => {
      const { call } = await open(variables, `${PAGE} ${PAGE}/gone`);
      expect(await call("read_page", { url: PAGE })).toMatch(/\[1\] A guide.*The gist/s);
      await expect(call("read_page", { url: `${PAGE}/gone` })).rejects.toThrow("404");
    });

    test("does not pass on an internal address", async () => {
      const { call, sent } = await open(variables, "http://intranet.test/");
      await expect(call("read_page", { url: "http://intranet.test/" })).rejects.toThrow(
        "not on the public internet",
      );
      expect(sent).toEqual([]);
    });
  },
);

test("stock_price prefers the exact ticker and names the trading day", async () => {
  const { call } = await open({ MARKETSTACK_KEY: KEY });
  expect(await call("stock_price", { company: "acme" })).toBe(
    "Acme (ACME) on 2026-12-31: open 1, high 3, low unknown, close 2.5 USD. Other matches: Acme Milan (ACME.XMIL).",
  );
  expect(await call("stock_price", { company: "ACME", date: "2026-12-20" })).toContain(
    "on 2026-12-18",
  );
  expect(await call("stock_price", { company: "Milan" })).toContain("no prices for Acme Milan");
  expect(await call("stock_price", { company: "nothing" })).toContain("No stock");
});
