import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { sql } from "kysely";
import { embedMissing } from "../server/knowledge/embedding";
import { openSearchIndex } from "../server/knowledge/index/search-index";
import { moveStore } from "../server/setup/move-store";
import { sqliteFileIn, type Store } from "../server/store/store";
import { plainKeywordSearch } from "./search-baseline";
import { ENGINES, prepare, withScratchDatabase } from "./search-databases";
import { instantEmbedder, type Sample, sampleOf, topicsOf } from "./search-forum";
import type { Trial } from "./search-trial";
import { type Options, percentile, rounded, type Row, SIZES, withEmptyStore } from "./search-setup";

export { runTrial } from "./search-trial";

const BASELINE_QUESTIONS = 40;

async function fill(store: Store, sample: Sample, posts: number): Promise<void> {
  const index = openSearchIndex(store, instantEmbedder.model);
  const topics = [...topicsOf(sample, posts)];
  while (topics.length > 0) await index.call("save", topics.splice(0, 250));
  await embedMissing(index, instantEmbedder);
  await index.close();
}

function baselineMs(sample: Sample, posts: number): number {
  function* texts(): Generator<[number, string]> {
    for (const { id, details, entries } of topicsOf(sample, posts)) {
      yield [id, [details.title, ...entries.map(({ markdown }) => markdown)].join("\n")];
    }
  }
  const search = plainKeywordSearch(texts());
  const times = sample.questions.slice(0, BASELINE_QUESTIONS).map((question) => {
    const startedAt = performance.now();
    search(question);
    return performance.now() - startedAt;
  });
  return percentile(times, 0.5);
}

/** In a new process, so that its memory is a server's and not that of filling the index. */
async function trialIn(folder: string, trial: Trial): Promise<Row> {
  await writeFile(join(folder, "trial.json"), JSON.stringify(trial));
  const script = "import(process.argv[1]).then((it) => it.runTrial(process.argv[2]))";
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--expose-gc",
    "-e",
    script,
    import.meta.url,
    folder,
  ]);
  return JSON.parse(stdout) as Row;
}

/** The same index, as `docent migrate` moves it. */
async function trialOnPostgres({ db }: Store, folder: string, trial: Trial): Promise<Row> {
  await mkdir(folder);
  await sql`vacuum into ${sqliteFileIn(folder)}`.execute(db);
  return withScratchDatabase(async (url) => {
    const startedAt = performance.now();
    await moveStore({ DOCENT_DATA: folder, DATABASE_URL: url });
    const moving = { "docent migrate, s": rounded((performance.now() - startedAt) / 1000) };
    await prepare(url);
    return { ...(await trialIn(folder, { ...trial, databaseUrl: url })), ...moving };
  });
}

/** Hybrid search as an answer calls it, with 1,536 dimensions and the embedding call aside. */
export default async function search({ corpus }: Options): Promise<Row[]> {
  const sample = await sampleOf(corpus);
  const rows: Row[] = [];
  for (const posts of SIZES) {
    await withEmptyStore(async ({ store, environment: { DOCENT_DATA: folder } }) => {
      await fill(store, sample, posts);
      const trial = {
        questions: sample.questions,
        newTopics: [...topicsOf(sample, 3000, posts * 2)],
      };
      // First, since a trial adds posts.
      const onPostgres =
        ENGINES.includes("postgres") &&
        (await trialOnPostgres(store, join(folder, "moved"), trial));
      const baseline = { "plain FTS5 alone, p50 ms": baselineMs(sample, posts) };
      rows.push({ posts, database: "sqlite", ...(await trialIn(folder, trial)), ...baseline });
      if (onPostgres) rows.push({ posts, database: "postgres", ...onPostgres });
    });
  }
  return rows;
}
