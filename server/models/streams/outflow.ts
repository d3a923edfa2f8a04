import { notify } from "../../thread";

/** What has come for many calls, in order. An id is negative for an event that is not plain text. */
export interface Arrivals {
  ids: number[];
  pieces: string[];
}

/** Few enough that the main thread works beside this one, and not after it. */
const BATCH = 32;
/** Long enough for each stream to have a token again, so that none misses the next round. */
const LONGEST_REST_MS = 22;
const REST_MS_PER_CALL = 0.04;

/**
 * Sends what is read to the main thread, and rests after each round of the sockets. A read costs ten
 * times what a token in it does, and left alone the event loop would read for every token.
 */
export class Outflow {
  #arrivals?: Arrivals;
  #isInRound = false;
  readonly #unchanging = new Int32Array(new SharedArrayBuffer(4));

  constructor(private readonly calls: { size: number }) {}

  add(id: number, piece: string): void {
    if (!this.#isInRound) setImmediate(this.#endRound);
    this.#isInRound = true;
    const last = this.#arrivals;
    if (id > 0 && last?.ids.at(-1) === id) return void (last.pieces[last.ids.length - 1] += piece);
    if (last?.ids.length === BATCH) this.send();
    const { ids, pieces } = (this.#arrivals ??= { ids: [], pieces: [] });
    ids.push(id);
    pieces.push(piece);
  }

  send(): void {
    if (this.#arrivals) notify(this.#arrivals);
    this.#arrivals = undefined;
  }

  readonly #endRound = (): void => {
    this.#isInRound = false;
    this.send();
    // A timer would leave the loop free to read.
    const restMs = Math.min(LONGEST_REST_MS, this.calls.size * REST_MS_PER_CALL);
    Atomics.wait(this.#unchanging, 0, 0, restMs);
  };
}
