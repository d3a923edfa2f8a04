/**
 * Text that is added to token by token. Joined with `+=` or in an array, each token would stay an
 * object of its own, for the garbage collector to move.
 */
export class GrowingText {
  #joined = "";
  #length = 0;
  readonly #latest = new Uint16Array(256);

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  get value(): string {
    return this.#joined + this.#spelt(this.#length % this.#latest.length);
  }

  add(piece: string): void {
    const { length } = this.#latest;
    for (let i = 0; i < piece.length; i++) {
      this.#latest[this.#length++ % length] = piece.charCodeAt(i);
      if (this.#length % length === 0) this.#joined += this.#spelt(length);
    }
  }

  #spelt(count: number): string {
    return String.fromCharCode.apply(null, this.#latest.subarray(0, count) as unknown as number[]);
  }
}
