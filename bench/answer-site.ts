import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packagePath } from "../server/package-root";
import { sqliteFileIn } from "../server/store/store";
import { SANDBOX_KEY, startSandboxForum } from "../sandbox/forum";
import { newDatabase } from "../tests/support/database";
import type { Models } from "./answer-models";
import { type Forum, install, type Installed } from "./installed";
import { fillSandbox } from "./sandbox-content";
import type { Sample } from "./search-forum";
import type { Row } from "./search-setup";

export interface Site {
  forumUrl: string;
  docent: Installed;
}

type Measure = (site: Site) => Promise<Row[]>;

const SIZES = (process.env["DOCENT_BENCH_POSTS"] ?? "1000,100000").split(",").map(Number);

/** Docent on the scripted models. With `DATABASE_URL`, it gets a database of its own on that server. */
export async function withSite(forum: Forum, models: Models, measure: Measure): Promise<Row[]> {
  const server = process.env["DATABASE_URL"];
  const database = server ? await newDatabase(server) : undefined;
  try {
    models.begin({ question: "", paced: false, tokens: 20 });
    const docent = await install(forum, {
      OPENAI_BASE_URL: models.url,
      DOCENT_MODEL: "scripted",
      DOCENT_EMBEDDING_URL: models.url,
      DOCENT_EMBEDDING_MODEL: "scripted",
      ...(database && { DATABASE_URL: database.url }),
    });
    const rows = await measure({ forumUrl: forum.url, docent }).finally(() => docent.remove());
    return rows.map((row) => ({ store: database ? "PostgreSQL" : "SQLite", ...row }));
  } finally {
    await database?.drop();
  }
}

/** Indexing a large forum takes minutes, so its SQLite file is kept for the next run. */
function keptIndexOf(sample: Sample, posts: number): string {
  const digest = createHash("md5").update(JSON.stringify(sample.topics)).digest("hex");
  return packagePath(`tmp/bench/${posts}-${digest}.db`);
}

async function onSandbox(
  posts: number,
  sample: Sample,
  models: Models,
  measure: Measure,
): Promise<Row[]> {
  const sandbox = await startSandboxForum({ keyedCallsPerMinute: Infinity });
  fillSandbox(sandbox.forum, sample, posts);
  const folder = await mkdtemp(join(tmpdir(), "docent-bench-"));
  const kept = process.env["DATABASE_URL"] ? undefined : keptIndexOf(sample, posts);
  const variables = { DOCENT_KEYED_CALLS_PER_MINUTE: "100000", DOCENT_DATA: folder };
  try {
    if (kept && existsSync(kept)) await copyFile(kept, sqliteFileIn(folder));
    return await withSite(
      { url: sandbox.url, adminKey: SANDBOX_KEY, variables },
      models,
      async (site) => {
        if (kept && !existsSync(kept)) {
          await mkdir(dirname(kept), { recursive: true });
          await site.docent.run("backup", kept);
        }
        return measure(site);
      },
    );
  } finally {
    await Promise.all([sandbox.close(), rm(folder, { recursive: true })]);
  }
}

/** Measures on a small and on a large sandbox forum. */
export async function onSandboxes(
  sample: Sample,
  models: Models,
  measure: Measure,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const posts of SIZES) {
    for (const row of await onSandbox(posts, sample, models, measure)) rows.push({ posts, ...row });
  }
  return rows;
}
