import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { listen } from "../server/http/listen";
import { packagePath } from "../server/package-root";

export const BOT = "docent_bench";

export interface Forum {
  url: string;
  adminKey: string;
  variables?: Record<string, string>;
}

export interface Installed {
  url: string;
  /** Runs a `docent` command. */
  run(...args: string[]): Promise<unknown>;
  /** Resolves when `docent serve` is ready. */
  serve(nodeFlags?: string[]): Promise<ChildProcess>;
  stop(): Promise<void>;
  remove(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = await listen(() => new Response(), "127.0.0.1", 0);
  await probe.close();
  return probe.port;
}

/** Docent as an admin runs it: set up, indexed and served by its own commands. */
export async function install(forum: Forum, variables: Record<string, string>): Promise<Installed> {
  const cwd = await mkdtemp(join(tmpdir(), "docent-bench-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    PATH: process.env["PATH"],
    DISCOURSE_ADMIN_KEY: forum.adminKey,
    DOCENT_PORT: String(port),
    DOCENT_LOG_LEVEL: "warn",
    DOCENT_PUBLIC_CALLS_PER_MINUTE: "100000",
    ...variables,
    ...forum.variables,
  };
  const main = packagePath("dist/node/main.mjs");
  const run = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(process.execPath, [main, ...args], { cwd, env });
  await run("setup", "--yes", "--adopt", "--forum", forum.url, "--url", url, "--bot-username", BOT);
  await run("settings", "set", "budget", '{"dailyTokens": 1e12, "monthlyTokens": 1e12}');
  await run("index");

  let server: ChildProcess | undefined;
  async function serve(nodeFlags: string[] = []): Promise<ChildProcess> {
    server = spawn(process.execPath, [...nodeFlags, main, "serve"], {
      cwd,
      env,
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    while (!(await fetch(`${url}/ready`).catch(() => undefined))?.ok) {
      if (server.exitCode !== null) throw new Error("The server did not start");
      await sleep(20);
    }
    return server;
  }
  async function stop(): Promise<void> {
    if (server?.kill()) await once(server, "exit");
  }
  async function remove(): Promise<void> {
    await stop();
    await run("uninstall", "--yes");
    await rm(cwd, { recursive: true });
  }
  return { url, run, serve, stop, remove };
}
