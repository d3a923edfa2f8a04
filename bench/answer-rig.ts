import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { listen } from "../server/http/listen";
import { packagePath } from "../server/package-root";
import { startModel } from "../tests/support/model";
import { clusteredVector } from "./vector-data";

export const BOT = "docent_bench";

/** The model takes 400 ms to its first token and writes 80 a second; an embedding takes 100 ms. */
export const PACE = { firstTokenMs: 400, tokensPerSecond: 80, embeddingMs: 100 };

export interface Forum {
  url: string;
  adminKey: string;
  variables?: Record<string, string>;
}

export interface Rig {
  url: string;
  paced: boolean;
  /** Milliseconds that the models have spent since this was last set. */
  modelMs: number;
  close(): Promise<void>;
}

const ANSWER = `${"word ".repeat(199)}[1]`;
const seedOf = (text: string): number =>
  createHash("md5").update(text).digest().readUInt32BE() >>> 1;

async function freePort(): Promise<number> {
  const probe = await listen(() => new Response(), "127.0.0.1", 0);
  await probe.close();
  return probe.port;
}

/** Docent as an admin runs it: set up, indexed and served by its own commands, on scripted models. */
export async function openRig(forum: Forum, embeds: boolean): Promise<Rig> {
  const folder = await mkdtemp(join(tmpdir(), "docent-bench-"));
  const port = await freePort();
  const rig = { url: `http://127.0.0.1:${port}`, paced: false, modelMs: 0 };
  async function take(ms: number): Promise<void> {
    const startedAt = performance.now();
    if (rig.paced) await sleep(ms);
    rig.modelMs += performance.now() - startedAt;
  }
  const model = await startModel({
    async reply() {
      await take(PACE.firstTokenMs);
      return { text: ANSWER, tokensPerSecond: rig.paced ? PACE.tokensPerSecond : undefined };
    },
  });
  async function embed(request: Request): Promise<Response> {
    const { input } = (await request.json()) as { input: string[] };
    await take(PACE.embeddingMs);
    const vectorOf = (text: string): number[] =>
      Array.from(
        clusteredVector(seedOf(text), seedOf(text.split("\n")[0] ?? "")).subarray(0, 384),
        (it) => Math.round(it * 1e4) / 1e4,
      );
    return Response.json({
      data: input.map((text, index) => ({ index, embedding: vectorOf(text) })),
    });
  }
  const embedder = await listen(embed, "127.0.0.1", 0);

  const env = {
    PATH: process.env["PATH"],
    DISCOURSE_ADMIN_KEY: forum.adminKey,
    DOCENT_PORT: String(port),
    DOCENT_LOG_LEVEL: "warn",
    DOCENT_PUBLIC_CALLS_PER_MINUTE: "100000",
    OPENAI_BASE_URL: model.url,
    DOCENT_MODEL: "scripted",
    ...(embeds && {
      DOCENT_EMBEDDING_URL: `http://127.0.0.1:${embedder.port}/v1`,
      DOCENT_EMBEDDING_MODEL: "scripted",
    }),
    ...forum.variables,
  };
  const main = packagePath("dist/node/main.mjs");
  const docent = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(process.execPath, [main, ...args], { cwd: folder, env });
  await docent(
    "setup",
    "--yes",
    "--adopt",
    "--forum",
    forum.url,
    "--url",
    rig.url,
    "--bot-username",
    BOT,
  );
  await docent(
    "settings",
    "set",
    "budget",
    '{"dailyTokens": 1000000000, "monthlyTokens": 1000000000}',
  );
  await docent("index");
  const server = spawn(process.execPath, [main, "serve"], { cwd: folder, env, stdio: "inherit" });
  while (server.exitCode === null && !(await fetch(`${rig.url}/ready`).catch(() => undefined))?.ok)
    await sleep(100);

  async function close(): Promise<void> {
    if (server.kill()) await once(server, "exit");
    await docent("uninstall", "--yes");
    await Promise.all([model.close(), embedder.close(), rm(folder, { recursive: true })]);
  }
  return Object.assign(rig, { close });
}
