import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "../log";
import { repeat } from "../repeat";

/** A repeated background job whose pause ends early when there is work for it. */
export class WakeableJob {
  #alarm = new AbortController();

  constructor(
    private readonly name: string,
    private readonly pauseMs: () => number,
    private readonly job: (signal: AbortSignal) => Promise<unknown>,
    /** The pause after a run that did not fail. */
    private readonly idleMs = pauseMs,
  ) {}

  wake(): void {
    this.#alarm.abort();
  }

  async run(signal: AbortSignal, log: Log): Promise<void> {
    signal.addEventListener("abort", () => this.wake(), { once: true });
    let failed = false;
    // After a failure the pause is served in full, so that work arriving cannot hurry the retries.
    const pauseMs = (): number => (failed ? this.pauseMs() : 0);
    await repeat({ name: this.name, pauseMs, signal, log }, async () => {
      this.#alarm = new AbortController();
      failed = true;
      await this.job(signal);
      failed = false;
      await sleep(this.idleMs(), undefined, { signal: this.#alarm.signal }).catch(() => undefined);
    });
  }
}
