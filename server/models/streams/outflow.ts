import { notify } from "../../thread";

/** What has come for many calls, in order. An id is negative for an event that is not plain text. */
export interface Arrivals {
  ids: number[];
  pieces: string[];
}

/** Few enough that the main thread works beside this one, and not after it. */
const BATCH = 32;
/** With much less, many of the streams that were read last have no token yet, and miss a round. */
const LONGEST_REST_MS = 15;
const REST_MS_PER_CALL = 0.04;
/** Reading further ahead would take the processor from the main thread, and only fill its queue. */
const MOST_WAITING = 4;

/**
 * Sends what is read to the main thread, and rests after each round of the sockets. A read costs ten
 * times what a token in it does, and left alone the event loop would read for every token.
 */
export class Outflow {
  #arrivals?: Arrivals;
  #isInRound = false;
  readonly #unchanging = new Int32Array(new SharedArrayBuffer(4));

  constructor(
    private readonly calls: { size: number },
    /** Counts the batches that the main thread has yet to pass on. */
    private readonly backlog: Int32Array,
  ) {}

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
    if (!this.#arrivals) return;
    let waiting = Atomics.add(this.backlog, 0, 1) + 1;
    notify(this.#arrivals);
    this.#arrivals = undefined;
    while (waiting > MOST_WAITING) {
      Atomics.wait(this.backlog, 0, waiting);
      waiting = Atomics.load(this.backlog, 0);
    }
  }

  readonly #endRound = (): void => {
    this.#isInRound = false;
    this.send();
    // A timer would leave the loop free to read.
    const restMs = Math.min(LONGEST_REST_MS, this.calls.size * REST_MS_PER_CALL);
    Atomics.wait(this.#unchanging, 0, 0, restMs);
  };
}
