const OPEN = "<think>";
const CLOSE = "</think>";

/** Removes the `<think>` block with which some models open a reply, however deltas split it. */
export class ThinkFilter {
  #state: "start" | "thinking" | "answer" = "start";
  #held = "";

  /** Returns what can be shown now. */
  push(delta: string): string {
    if (this.#state === "answer") return delta;
    const text = this.#held + delta;
    this.#held = "";
    if (this.#state === "thinking") {
      const end = text.indexOf(CLOSE);
      if (end < 0) return this.#hold(text.slice(-CLOSE.length));
      this.#state = "start";
      return this.push(text.slice(end + CLOSE.length));
    }
    const start = text.trimStart();
    if (start.startsWith(OPEN)) {
      this.#state = "thinking";
      return this.push(start.slice(OPEN.length));
    }
    if (OPEN.startsWith(start)) return this.#hold(start);
    this.#state = "answer";
    return start;
  }

  /** Returns what was held back and proved not to be a tag. */
  end(): string {
    return this.#state === "start" ? this.#held : "";
  }

  #hold(text: string): string {
    this.#held = text;
    return "";
  }
}
