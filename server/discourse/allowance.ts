import type { Caller } from "./forum-client";

/** How many keyed calls one answer may still make. Calls without a key are free. */
export class Allowance {
  constructor(public keyedCalls: number) {}

  /** Counts calls that are made whatever is left. */
  charge(caller: Caller, calls = 1): void {
    if (caller !== "visitor") this.keyedCalls = Math.max(0, this.keyedCalls - calls);
  }

  /** Claims all of the calls or none. */
  claim(caller: Caller, calls = 1): boolean {
    if (caller === "visitor") return true;
    if (calls > this.keyedCalls) return false;
    this.keyedCalls -= calls;
    return true;
  }
}
