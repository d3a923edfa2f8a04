import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { progressBar, type ProgressBar } from "../server/cli/progress";
import type { IndexProgress } from "../server/knowledge/index-progress";
import { type Sandbox, type SandboxOptions, startSandbox } from "./sandbox";

function welcome({ url, docent, remoteForum }: Sandbox): string {
  const provider = docent.models.forTier("high")?.provider;
  return [
    `The sandbox is at ${url}`,
    remoteForum && `Docent reads ${remoteForum} as a visitor, newest posts first. You can ask now.`,
    provider
      ? `Answers come from ${provider}.`
      : "No model is set, so answers quote the forum. To use one, set OPENAI_API_KEY.",
    "Press Ctrl+C to stop.",
  ]
    .filter(Boolean)
    .join("\n");
}

/** Shows what is still read or embedded while the sandbox already answers. */
async function followIndexing(
  sandbox: Sandbox,
  bar: ProgressBar,
  signal: AbortSignal,
): Promise<void> {
  let progress = await sandbox.docent.knowledge.progress();
  if (progress.phase === "ready") return;
  for (bar.update(progress); progress.phase !== "ready"; bar.update(progress)) {
    await sleep(1000, undefined, { signal });
    progress = await sandbox.docent.knowledge.progress();
  }
  bar.stop();
}

export async function runInTerminal(options: SandboxOptions): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  const stopped = once(signal, "abort");
  // npm passes an interrupt on, so it can arrive twice.
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stop.abort());
  const bar = progressBar();
  const onProgress = options.posts ? (now: IndexProgress): void => bar.update(now) : undefined;
  let sandbox: Sandbox | undefined;
  try {
    sandbox = await startSandbox(options, process.env, { signal, onProgress });
    bar.stop();
    console.log(welcome(sandbox));
    await followIndexing(sandbox, bar, signal);
    await stopped;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    bar.stop();
    await sandbox?.close();
  }
}
