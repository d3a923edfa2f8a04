import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { sql } from "kysely";
import { offerDownload } from "../server/admin/downloads";
import { sign } from "../server/discourse/signature";
import { openDocent } from "../server/docent";
import { listen } from "../server/http/listen";
import { parseEnvironment } from "../server/settings/environment";
import type { Store } from "../server/store/store";
import { startSandboxForum } from "../sandbox/forum";
import { rounded, type Row } from "./search-setup";

const SIZES = [1000, 1_000_000];
const BATCH = 50_000;
const RUNS = 21;
const SECRET = randomBytes(16).toString("hex");
const PERIOD_MS = 90 * 86_400_000;

/** Over 90 days. One in ten has no source, one in twenty a thumb, and the newest have traces. */
async function fill({ db }: Store, answers: number, now: number): Promise<void> {
  for (let from = 0; from < answers; from += BATCH) {
    await sql`
      with recursive numbers(n) as (
        select cast(${from} as integer) union all select n + 1 from numbers where n + 1 < ${Math.min(from + BATCH, answers)}
      )
      insert into answers (id, at, surface, member_id, question, answer, status, found,
        first_word_ms, total_ms, tokens, micro_dollars, rating)
      select printf('answer-%07d', n), cast(${now - PERIOD_MS} + n * ${PERIOD_MS / answers} as integer),
        iif(n % 3, 'panel', 'topic'), n % 5000,
        printf('How do I make part%d work with tool%d on system%d?', n * 7 % 211, n * 13 % 97, n % 31),
        printf('%.600c', 'a'), iif(n % 997, 'done', 'failed'), iif(n % 10, 5, 0),
        300 + n % 900, 4000, 2500, 400, case n % 40 when 1 then 1 when 2 then -1 end
      from numbers`.execute(db);
  }
  const trace = {
    prompt: [{ role: "system", content: "A passage of a post. ".repeat(500) }],
    steps: [{ kind: "search", start: 0, end: 5, input: "" }],
    sources: [],
  };
  await sql`
    insert into traces
    select id, json_set(${JSON.stringify(trace)}, '$.steps[0].input', question)
    from answers order by at desc limit 20000`.execute(db);
}

/** Stands in for the forum's half of signing in. */
async function signIn(url: string): Promise<string> {
  const post = async <Reply>(path: string, body?: object): Promise<Reply> =>
    (
      await fetch(`${url}/api/${path}`, { method: "POST", body: JSON.stringify(body) })
    ).json() as Reply;
  const request = await post<{ sso: string }>("session/request");
  const sso = btoa(`${atob(request.sso)}&external_id=1&username=admin&admin=true`);
  return (await post<{ token: string }>("session", { sso, sig: sign(sso, SECRET) })).token;
}

async function timePage(url: string, token: string, path: string): Promise<Row> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const startedAt = performance.now();
    const reply = await fetch(`${url}/api/admin/${path}`, {
      headers: { authorization: `Bearer ${token}` },
    });
    if (!reply.ok) throw new Error(`${path}: ${await reply.text()}`);
    await reply.arrayBuffer();
    times.push(Math.round(performance.now() - startedAt));
  }
  const [first = 0, ...rest] = times;
  rest.sort((a, b) => a - b);
  return {
    request: path,
    "first ms": first,
    "median ms": rest[rest.length >> 1] ?? 0,
    "slowest ms": rest.at(-1) ?? 0,
  };
}

async function timeExport(address: string): Promise<Row> {
  const delay = monitorEventLoopDelay();
  delay.enable();
  const startedAt = performance.now();
  let bytes = 0;
  await (
    await fetch(address)
  ).body?.pipeTo(new WritableStream({ write: (part: Uint8Array) => void (bytes += part.length) }));
  delay.disable();
  return {
    request: `CSV of every answer, ${rounded(bytes / 1e6)} MB`,
    "first ms": Math.round(performance.now() - startedAt),
    "event loop delay, 99th percentile, ms": Math.round(delay.percentile(99) / 1e6),
  };
}

async function timeConsole(answers: number): Promise<Row[]> {
  const forum = await startSandboxForum();
  const folder = await mkdtemp(join(tmpdir(), "docent-bench-"));
  const variables = {
    DISCOURSE_URL: forum.url,
    DOCENT_DATA: folder,
    DOCENT_CONNECT_SECRET: SECRET,
    DOCENT_LOG_LEVEL: "silent",
  };
  const docent = await openDocent(parseEnvironment(variables));
  const server = await listen((request) => docent.fetch(request), "127.0.0.1", 0);
  try {
    const now = Date.now();
    await fill(docent.store, answers, now);
    const url = `http://127.0.0.1:${server.port}`;
    const token = await signIn(url);
    const paths = [
      ...["overview?days=90", "answers", `answers?before=${now - PERIOD_MS + 3_600_000}+z`],
      ...["down", "failed", "unanswered"].map((filter) => `answers?filter=${filter}`),
      ...[`answers/answer-${String(answers - 1).padStart(7, "0")}`, "gaps", "settings", "prompts"],
    ];
    const rows: Row[] = [];
    for (const path of paths) rows.push(await timePage(url, token, path));
    return [...rows, await timeExport(`${url}/console/${await offerDownload(docent, "all")}`)];
  } finally {
    await server.close();
    await docent.close();
    await forum.close();
    await rm(folder, { recursive: true });
  }
}

/** The console's requests over HTTP, with few and with many stored answers. */
export default async function consoleSpeed(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const answers of SIZES) {
    for (const row of await timeConsole(answers)) rows.push({ answers, ...row });
  }
  return rows;
}
