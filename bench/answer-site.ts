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
  /** For `docent setup` and the first `docent index`. */
  installMs: number;
}

type Measure = (site: Site) => Promise<Row[]>;

const SIZES = (process.env["DOCENT_BENCH_POSTS"] ?? "1000,100000").split(",").map(Number);

/** Docent on the scripted models. With `DATABASE_URL`, it gets a database of its own on that server. */
export async function withSite(forum: Forum, models: Models, measure: Measure): Promise<Row[]> {
  const server = process.env["DATABASE_URL"];
  const database = server ? await newDatabase(server) : undefined;
  try {
    models.begin({ question: "", paced: false, tokens: 20 });
    const startedAt = performance.now();
    const docent = await install(forum, {
      OPENAI_BASE_URL: models.url,
      DOCENT_MODEL: "scripted",
      DOCENT_EMBEDDING_URL: models.url,
      DOCENT_EMBEDDING_MODEL: "scripted",
      ...(database && { DATABASE_URL: database.url }),
    });
    const site = { forumUrl: forum.url, docent, installMs: performance.now() - startedAt };
    const rows = await measure(site).finally(() => docent.remove());
    return rows.map((row) => ({ store: database ? "PostgreSQL" : "SQLite", ...row }));
  } finally {
    await database?.drop();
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
    const sandbox = await startSandboxForum({ keyedCallsPerMinute: Infinity });
    fillSandbox(sandbox.forum, sample, posts);
    const variables = { DOCENT_KEYED_CALLS_PER_MINUTE: "100000" };
    const forum = { url: sandbox.url, adminKey: SANDBOX_KEY, variables };
    const measured = await withSite(forum, models, measure).finally(() => sandbox.close());
    rows.push(...measured.map((row) => ({ posts, ...row })));
  }
  return rows;
}
