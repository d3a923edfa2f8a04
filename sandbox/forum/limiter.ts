import { rateLimited } from "./errors";

export interface Limit {
  max: number;
  seconds: number;
  code?: string;
}

/** Sliding windows, by key. A refused attempt does not count. */
export class Limiter {
  private readonly windows = new Map<string, number[]>();

  constructor(private readonly now: () => number) {}

  /** Counts an attempt and gives 0, or gives the seconds to wait. */
  attempt(key: string, { max, seconds }: Limit): number {
    if (max === Infinity || seconds === 0) return 0;
    const now = this.now();
    const times = this.windows.get(key) ?? [];
    const oldest = times.length < max ? -Infinity : (times.at(-max) ?? now);
    const wait = Math.ceil((oldest - now) / 1000 + seconds);
    if (wait > 0) return wait;
    times.push(now);
    if (times.length > max) times.shift();
    this.windows.set(key, times);
    return 0;
  }

  enforce(key: string, limit: Limit): void {
    const wait = this.attempt(key, limit);
    if (wait > 0) throw rateLimited(wait, limit.code);
  }
}
