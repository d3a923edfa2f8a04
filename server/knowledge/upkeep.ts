import { setMaxListeners } from "node:events";
import type { Log } from "../log";
import { repeat } from "../repeat";
import type { Leases } from "../store/leases";

export const INDEX_LEASE = "index";
const TAKE_OVER_EVERY_MS = 1000;

export interface Runnable {
  run(signal: AbortSignal, log: Log): Promise<void>;
}

/** Of the processes that share a database, one keeps the index. Another takes over when it stops. */
export class Upkeep {
  isOurs = false;

  constructor(
    private readonly leases: Leases,
    private readonly jobs: Runnable[],
  ) {}

  run(signal: AbortSignal, log: Log): Promise<void> {
    const schedule = { name: "Keeping the index", pauseMs: () => TAKE_OVER_EVERY_MS, signal, log };
    return repeat(schedule, async () => {
      const lease = await this.leases.take(INDEX_LEASE);
      if (!lease) return;
      this.isOurs = true;
      const leading = AbortSignal.any([signal, lease.signal]);
      setMaxListeners(0, leading);
      await Promise.all(this.jobs.map((job) => job.run(leading, log)));
      this.isOurs = false;
      await lease.release();
    });
  }
}
