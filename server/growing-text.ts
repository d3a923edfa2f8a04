const BLOCK = 256;

/**
 * Text that is added to token by token. Joined with `+=` or in an array, each token would stay an
 * object of its own, for the garbage collector to move.
 */
export class GrowingText {
  #joined = "";
  readonly #latest = new Uint16Array(BLOCK);
  #used = 0;

  get isEmpty(): boolean {
    return this.#used === 0 && this.#joined === "";
  }

  get value(): string {
    const codes = this.#latest.subarray(0, this.#used);
    return this.#joined + String.fromCharCode.apply(null, codes as unknown as number[]);
  }

  add(piece: string): void {
    for (let i = 0; i < piece.length; i++) {
      this.#latest[this.#used++] = piece.charCodeAt(i);
      if (this.#used < BLOCK) continue;
      this.#joined = this.value;
      this.#used = 0;
    }
  }
}
