import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { embedMissing } from "../server/knowledge/embedding";
import { openSearchIndex, type SearchIndex } from "../server/knowledge/index/search-index";
import type { SourceUpdate } from "../server/knowledge/index/updates";
import { Retriever } from "../server/knowledge/retriever";
import { NO_USAGE } from "../server/models/meter";
import { CATEGORIES, instantEmbedder } from "./search-forum";
import { openFolder, percentile, rounded } from "./search-setup";

export interface Trial {
  questions: string[];
  newTopics: SourceUpdate[];
  databaseUrl?: string;
}

/** The 200 calls of 50 posts that Discourse allows in a minute. */
const MS_PER_PAGE = 300;

async function backfill(index: SearchIndex, topics: SourceUpdate[]): Promise<void> {
  while (topics.length > 0) {
    const due = sleep(MS_PER_PAGE);
    for (let posts = 0; posts < 50 && topics[0]; posts += topics.shift()?.entries?.length ?? 0) {
      await index.call("save", [topics[0]]);
    }
    await embedMissing(index, instantEmbedder);
    await due;
  }
}

/** Searches a filled index, at rest and then during a backfill, and prints the figures as JSON. */
export async function runTrial(folder: string): Promise<void> {
  const { questions, newTopics, databaseUrl } = JSON.parse(
    await readFile(join(folder, "trial.json"), "utf8"),
  ) as Trial;
  // Loaded for the memory that they take.
  await Promise.all([import("../server/docent"), import("openai")]);
  const base = await openFolder(folder, { DATABASE_URL: databaseUrl });
  const index = openSearchIndex(base.store, instantEmbedder.model);
  const startedAt = performance.now();
  while (await index.call("loadVectors"));
  const loadMs = performance.now() - startedAt;

  const retriever = new Retriever(index, instantEmbedder, base.log);
  const shelves = Array.from({ length: CATEGORIES }, (_, i) => i + 1);
  async function timed(text: string): Promise<number> {
    const from = performance.now();
    await retriever.find({ text, limit: 5 }, shelves);
    return performance.now() - from;
  }

  // Reading the trial left garbage that no server would have.
  globalThis.gc?.();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const times: number[] = [];
  for (const question of questions) times.push(await timed(question));
  const stallAtRest = delay.max / 1e6;

  delay.reset();
  const filling = backfill(index, newTopics);
  for (let asked = 0; newTopics.length > 0; asked++) {
    // An answer writes to the database too, and waits while the index does.
    await (
      await base.meter.reserve({ model: "bench", purpose: "answer", limit: NO_USAGE })
    )(NO_USAGE);
    await timed(questions[asked % questions.length]!);
    await sleep(100);
  }
  await filling;

  console.log(
    JSON.stringify({
      "p50 ms": percentile(times, 0.5),
      "p95 ms": percentile(times, 0.95),
      "longest stall, ms": rounded(stallAtRest),
      "the same in a backfill": rounded(delay.max / 1e6),
      "memory, MB": Math.round(process.memoryUsage.rss() / 2 ** 20),
      "loading vectors, s": rounded(loadMs / 1000),
    }),
  );
  await index.close();
  await base.close();
}
