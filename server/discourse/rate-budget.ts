import { setTimeout as sleep } from "node:timers/promises";

/** Replies come first, then typing indicators, then indexing. */
export type Priority = "reply" | "typing" | "index";

export interface Window {
  calls: number;
  ms: number;
}

export interface Spending {
  sentAt: number[];
  pausedUntil: number;
  lastReplyAt: number;
}

/** Changes the record that several processes keep together, one process at a time. */
export type Ledger = (change: (stored: Spending | undefined) => Spending) => Promise<void>;

const MINUTE = 60_000;
const RECHECK_MS = 250;
/** The forum counts a call when it arrives, a little after we do. */
const TRANSIT_MS = 500;

/** Spends one of the forum's sliding rate limits, keeping room for what matters more. */
export class RateBudget {
  #spending: Spending = { sentAt: [], pausedUntil: 0, lastReplyAt: -MINUTE };

  constructor(
    private readonly windows: Window[],
    private readonly ledger?: Ledger,
    private readonly now: () => number = () => Date.now(),
  ) {}

  /** How many calls of this priority could start now, as far as this process last saw. */
  room(priority: Priority): number {
    const now = this.now();
    const { sentAt, pausedUntil } = this.#spending;
    if (now < pausedUntil) return 0;
    const share = this.#shareOf(priority, now);
    const rooms = this.windows.map(({ calls, ms }) => {
      const first = sentAt.findIndex((at) => at > now - ms - TRANSIT_MS);
      const used = first < 0 ? 0 : sentAt.length - first;
      return Math.ceil(calls * share) - used;
    });
    return Math.max(0, Math.min(...rooms));
  }

  async take(priority: Priority, signal?: AbortSignal): Promise<void> {
    while (!(await this.#takeIfRoom(priority))) {
      do await sleep(RECHECK_MS, undefined, { signal });
      while (this.room(priority) === 0);
    }
  }

  /** Others share the limit, so the forum can refuse while our own count has room. */
  pause(ms: number): Promise<void> {
    return this.#change((spending) => {
      spending.pausedUntil = Math.max(spending.pausedUntil, this.now() + ms);
    });
  }

  async #takeIfRoom(priority: Priority): Promise<boolean> {
    let hasRoom = false;
    await this.#change((spending) => {
      const [now, { sentAt }] = [this.now(), spending];
      if (priority === "reply") spending.lastReplyAt = now;
      while ((sentAt[0] ?? now) < now - MINUTE - TRANSIT_MS) sentAt.shift();
      hasRoom = this.room(priority) > 0;
      if (hasRoom) sentAt.push(now);
    });
    return hasRoom;
  }

  async #change(change: (spending: Spending) => void): Promise<void> {
    if (!this.ledger) return change(this.#spending);
    await this.ledger((stored) => {
      change((this.#spending = stored ?? this.#spending));
      return this.#spending;
    });
  }

  #shareOf(priority: Priority, now: number): number {
    if (priority === "reply") return 1;
    if (priority === "typing") return 0.75;
    return now - this.#spending.lastReplyAt < MINUTE ? 0.4 : 0.83;
  }
}
