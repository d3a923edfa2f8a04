const MOST_PIECES = 16;

/** Text that is added to token by token. With `+=`, each token would stay an object of its own. */
export class GrowingText {
  #joined = "";
  #pieces: string[] = [];

  get isEmpty(): boolean {
    return this.#joined === "" && this.#pieces.length === 0;
  }

  get value(): string {
    return this.#joined + this.#pieces.join("");
  }

  add(piece: string): void {
    if (piece === "" || this.#pieces.push(piece) < MOST_PIECES) return;
    this.#joined = this.value;
    this.#pieces = [];
  }
}
