import { setTimeout as sleep } from "node:timers/promises";
import { openAsker, type Target } from "./answer-asker";
import type { Models } from "./answer-models";
import { percentile, type Row } from "./search-setup";

const WARM_UPS = 2;
const PLANS = {
  // Sixty keyed calls a minute are shared by all, and a bot that uses the API needs about five a reply.
  real: { asked: 9, tokens: 200, everyMs: { pm: 5000, panel: 0 } },
  sandbox: { asked: 45, tokens: 20, everyMs: { pm: 0, panel: 0 } },
};
/** For what a bot does after its reply, such as giving the PM a title. */
const REST_MS = { real: 700, sandbox: 100 };

/** Asks for the topics with these titles. None comes twice, so that no cache flatters a bot. */
export async function timeBot(target: Target, models: Models, titles: string[]): Promise<Row[]> {
  const kind = target.isReal ? "real" : "sandbox";
  const { asked, tokens, everyMs } = PLANS[kind];
  const asker = await openAsker(target);
  // In lower case, a question can be told from the title that a search finds for it.
  const unasked = [...new Set(titles)].filter(
    (it) => it.length >= 20 && (!target.isReal || it !== it.toLowerCase()),
  );
  const rows: Row[] = [];

  async function ask(surface: "panel" | "pm", paced: boolean): Promise<Record<string, number>> {
    const title = unasked.shift();
    if (!title) throw new Error("The forum has too few topics to ask about.");
    const question = title.toLowerCase();
    const soughtTitle = target.isReal ? title : undefined;
    const spent = models.begin({ question, paced, tokens, soughtTitle });
    const turn = sleep(everyMs[surface]);
    const { firstWord, finished } = await asker[surface](question);
    await Promise.all([turn, sleep(REST_MS[kind])]);
    return {
      "first word, ms": firstWord,
      "less the models": firstWord - spent.ms,
      finished,
      "chat calls": spent.chatCalls,
    };
  }

  for (const surface of target.docentUrl ? (["panel", "pm"] as const) : (["pm"] as const)) {
    for (let i = 0; i < WARM_UPS; i++) await ask(surface, false);
    for (const paced of [false, true]) {
      const results: Record<string, number>[] = [];
      for (let i = 0; i < asked; i++) results.push(await ask(surface, paced));
      const medians = Object.keys(results[0]!).map((name): [string, number] => [
        name,
        percentile(
          results.map((result) => result[name]!),
          0.5,
        ),
      ]);
      rows.push({ surface, model: paced ? "paced" : "instant", ...Object.fromEntries(medians) });
    }
  }
  return rows;
}
