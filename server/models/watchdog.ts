/** Calls back after a silence. Feeding it only notes the time: moving a timer for each token is slow. */
export class Watchdog {
  #fedAt = 0;
  #patienceMs = 0;
  #timer?: NodeJS.Timeout;

  constructor(
    patienceMs: number,
    private readonly onSilence: () => void,
  ) {
    this.allow(patienceMs);
  }

  feed(): void {
    this.#fedAt = performance.now();
  }

  /** Starts afresh, with another length of silence. */
  allow(patienceMs: number): void {
    this.stop();
    this.feed();
    this.#patienceMs = patienceMs;
    this.#check();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #check(): void {
    const leftMs = this.#fedAt + this.#patienceMs - performance.now();
    if (leftMs > 0) this.#timer = setTimeout(() => this.#check(), Math.ceil(leftMs));
    else this.onSilence();
  }
}
