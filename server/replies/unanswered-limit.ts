import { LRUCache } from "lru-cache";

const WINDOW_MS = 60_000;
/** Each message takes up to two keyed calls, so one member gets a third of them at most. */
const CALLS_PER_MESSAGE = 6;

type Turn = { heldUntil: number } | { onAnswered(): void };

/** Limits a member's messages that no quota pays for, since each has to be read from the forum. */
export class UnansweredLimit {
  readonly #minutes = new LRUCache<number, { endsAt: number; count: number }>({ max: 10_000 });

  constructor(private readonly keyedCallsPerMinute: number) {}

  /** A message counts until it is answered, or those in many places would all pass at once. */
  take(memberId: number): Turn {
    const known = this.#minutes.get(memberId);
    const minute =
      known && known.endsAt > Date.now() ? known : { endsAt: Date.now() + WINDOW_MS, count: 0 };
    if (minute.count >= this.keyedCallsPerMinute / CALLS_PER_MESSAGE)
      return { heldUntil: minute.endsAt };
    minute.count++;
    this.#minutes.set(memberId, minute);
    return { onAnswered: () => void minute.count-- };
  }
}
