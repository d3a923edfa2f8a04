import { setTimeout as sleep } from "node:timers/promises";

/** Replies come first, then typing indicators, then indexing. */
export type Priority = "reply" | "typing" | "index";

export interface Window {
  calls: number;
  ms: number;
}

const MINUTE = 60_000;
const RECHECK_MS = 250;
/** The forum counts a call when it arrives, a little after we do. */
const TRANSIT_MS = 500;

/** Spends one of the forum's sliding rate limits, keeping room for what matters more. */
export class RateBudget {
  readonly #sentAt: number[] = [];
  #pausedUntil = 0;
  #lastReplyAt = -Infinity;

  constructor(
    private readonly windows: Window[],
    private readonly now: () => number = () => Date.now(),
  ) {}

  /** How many calls of this priority could start now. */
  room(priority: Priority): number {
    const now = this.now();
    if (now < this.#pausedUntil) return 0;
    const share = this.#shareOf(priority, now);
    const rooms = this.windows.map(({ calls, ms }) => {
      const first = this.#sentAt.findIndex((at) => at > now - ms - TRANSIT_MS);
      const used = first < 0 ? 0 : this.#sentAt.length - first;
      return Math.ceil(calls * share) - used;
    });
    return Math.max(0, Math.min(...rooms));
  }

  async take(priority: Priority, signal?: AbortSignal): Promise<void> {
    if (priority === "reply") this.#lastReplyAt = this.now();
    while (this.room(priority) === 0) await sleep(RECHECK_MS, undefined, { signal });
    const now = this.now();
    while ((this.#sentAt[0] ?? now) < now - MINUTE - TRANSIT_MS) this.#sentAt.shift();
    this.#sentAt.push(now);
  }

  /** Others share the limit, so the forum can refuse while our own count has room. */
  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, this.now() + ms);
  }

  #shareOf(priority: Priority, now: number): number {
    if (priority === "reply") return 1;
    if (priority === "typing") return 0.75;
    return now - this.#lastReplyAt < MINUTE ? 0.4 : 0.83;
  }
}
