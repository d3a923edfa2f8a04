import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "./log";

interface Schedule {
  name: string;
  /** The pause between one run's end and the next one's start. */
  pauseMs: () => number;
  signal: AbortSignal;
  log: Log;
}

/** Runs a background job until the signal aborts. A failed run is logged and tried next time. */
export async function repeat(
  { name, pauseMs, signal, log }: Schedule,
  job: () => Promise<unknown>,
): Promise<void> {
  while (!signal.aborted) {
    try {
      await job();
    } catch (err) {
      if (!signal.aborted) log.warn({ err }, `${name} failed`);
    }
    await sleep(pauseMs(), undefined, { signal }).catch(() => undefined);
  }
}
