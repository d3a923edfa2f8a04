import type { Caller } from "./forum-client";

/** How many keyed calls one answer may still make. Calls without a key are free. */
export class Allowance {
  constructor(public keyedCalls: number) {}

  /** Claims all of the calls or none. */
  claim(caller: Caller, calls = 1): boolean {
    if (caller === "visitor") return true;
    if (calls > this.keyedCalls) return false;
    this.keyedCalls -= calls;
    return true;
  }
}
