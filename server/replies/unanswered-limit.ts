import { LRUCache } from "lru-cache";

const WINDOW_MS = 60_000;
/** Each message takes up to two keyed calls, so one member gets a third of them at most. */
const CALLS_PER_MESSAGE = 6;

/** Limits a member's messages that no quota pays for, since each has to be read from the forum. */
export class UnansweredLimit {
  readonly #minutes = new LRUCache<number, { endsAt: number; count: number }>({ max: 10_000 });

  constructor(private readonly keyedCallsPerMinute: number) {}

  count(memberId: number): void {
    const minute = this.#minuteOf(memberId) ?? { endsAt: Date.now() + WINDOW_MS, count: 0 };
    minute.count++;
    this.#minutes.set(memberId, minute);
  }

  /** When the member's next message may be read, unless that is now. */
  heldUntil(memberId: number): number | undefined {
    const { count = 0, endsAt } = this.#minuteOf(memberId) ?? {};
    return count >= this.keyedCallsPerMinute / CALLS_PER_MESSAGE ? endsAt : undefined;
  }

  #minuteOf(memberId: number): { endsAt: number; count: number } | undefined {
    const minute = this.#minutes.get(memberId);
    return minute && minute.endsAt > Date.now() ? minute : undefined;
  }
}
