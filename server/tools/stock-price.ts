import { z } from "zod";
import { holdsPrivateText, requireWordsOf } from "./privacy";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";
import { callService, optionalText } from "./web/service-call";

const WEEK_MS = 7 * 86_400_000;

const price = z.number().nullish();
const listing = z.object({
  ticker: z.string(),
  name: optionalText,
  has_eod: z.boolean().nullish(),
});
const day = z.object({
  date: z.string(),
  open: price,
  high: price,
  low: price,
  close: price,
  price_currency: optionalText,
});

export const stockPrice = (services: ToolServices): Tool =>
  defineTool({
    name: "stock_price",
    description: "A stock's end-of-day prices.",
    examples: ["What did Apple close at?"],
    schema: z.object({
      company: z.string().min(1).max(100).describe("Its ticker or name"),
      date: z.iso.date().optional().describe("Leave out for the latest"),
    }),
    // Only the company is free text: the model has to spell the date itself.
    trusted: true,
    offered: () => services.environment.MARKETSTACK_KEY !== undefined,
    activity: ({ company }) => ({ kind: "tool", detail: `Marketstack: ${company}` }),
    async handler({ company, date }, context) {
      if (holdsPrivateText(context, services.map)) requireWordsOf(context.ownWords, company);
      const { MARKETSTACK_URL = "https://api.marketstack.com/v2", MARKETSTACK_KEY } =
        services.environment;
      const list = <T>(path: string, query: object, row: z.ZodType<T>): Promise<T[]> =>
        callService(services, {
          service: "Marketstack",
          url: MARKETSTACK_URL + path,
          query: { ...query, access_key: MARKETSTACK_KEY },
          reply: z.object({ data: z.array(row) }).transform(({ data }) => data),
          nothing: [],
          signal: context.signal,
        });

      const listings = (await list("/tickerslist", { search: company }, listing)).filter(
        ({ has_eod }) => has_eod !== false,
      );
      const stock = listings.find(({ ticker }) => ticker === company.toUpperCase()) ?? listings[0];
      if (!stock) return "No stock has that name or ticker.";
      // The week before a date holds the last trading day.
      const period = date && {
        date_from: new Date(Date.parse(date) - WEEK_MS).toISOString().slice(0, 10),
        date_to: date,
      };
      const query = { symbols: stock.ticker, ...period, sort: "DESC", limit: 1 };
      const [prices] = await list(date ? "/eod" : "/eod/latest", query, day);
      const names = [stock, ...listings.filter((it) => it !== stock).slice(0, 4)].map(
        ({ name, ticker }) => `${name} (${ticker})`,
      );
      const others = names.length > 1 ? ` Other matches: ${names.slice(1).join(", ")}.` : "";
      if (!prices) return `There are no prices for ${names[0]} at that time.${others}`;
      const figures = (["open", "high", "low", "close"] as const).map(
        (name) => `${name} ${prices[name] ?? "unknown"}`,
      );
      return `${names[0]} on ${prices.date.slice(0, 10)}: ${`${figures.join(", ")} ${prices.price_currency.toUpperCase()}`.trim()}.${others}`;
    },
  });
