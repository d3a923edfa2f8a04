import { type Earlier, guardProse, isPlain, type Policy, settledLength } from "./prose";

const FENCE_OPENING = /^(?<margin>(?:[ \t>]|[-*+] |\d{1,9}[.)] )*)(?<fence>`{3,}(?!.*`)|~{3,})/;
const MAY_OPEN_FENCE = /^(?:[ \t>*+.)\d-]*(?:`{0,2}|~{0,2}))$/;
const LINE_BREAK = /[\r\n]/;
const INDENTED = /^(?: {4}|\t)/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d{1,9}[.)])\s/;
/** Text that stays unsettled for this long is no link or word, and is let through guarded. */
const MOST_HELD = 600;
const LINE_START = 200;

/** Guards an answer as it streams, holding back only what is not yet decided. */
export class StreamGuard {
  #pending = "";
  /** What has been released of the current line. Of prose, only its start matters. */
  #line = "";
  #open?: { margin: string; fence: string };
  /** What came before decides whether an indented line is code or belongs to a list. */
  #context: "start" | "text" | "list" | "gap" = "start";
  readonly #earlier: Earlier = { mentioned: new Set(), last: "" };

  constructor(private readonly policy: Policy) {}

  push(delta: string): string {
    let unfinished = this.#pending + delta;
    let finished = "";
    if (LINE_BREAK.test(delta)) {
      const lines = unfinished.replaceAll("\r", "").split("\n");
      unfinished = lines.pop() ?? "";
      finished = lines.map((rest) => `${this.#finishLine(rest)}\n`).join("");
    }
    const length = this.#releasableLength(unfinished);
    const part = unfinished.slice(0, length);
    this.#pending = unfinished.slice(length);
    if (this.#open || this.#line.length < LINE_START) this.#line += part;
    const guarded = this.#open ? part : guardProse(part, this.policy, this.#earlier);
    this.#earlier.last = part.at(-1) ?? this.#earlier.last;
    return finished + guarded;
  }

  /** Releases the rest, and closes a code block that was left open. */
  end(): string {
    const rest = this.#finishLine(this.#pending);
    this.#pending = "";
    const open = this.#open;
    this.#open = undefined;
    return open ? `${rest}\n${open.margin.replace(/[^\s>]/g, " ")}${open.fence}` : rest;
  }

  #releasableLength(text: string): number {
    if (this.#open) return text.length;
    if (this.#line === "" && this.#isIndentedCode(text)) return 0;
    if (this.#line === "" && (MAY_OPEN_FENCE.test(text) || FENCE_OPENING.test(text))) return 0;
    if (!this.policy.posted && isPlain(text)) return text.length;
    const settled = settledLength(text);
    return text.length - settled > MOST_HELD ? text.length : settled;
  }

  #isIndentedCode(line: string): boolean {
    return this.#context === "gap" && INDENTED.test(line);
  }

  #finishLine(rest: string): string {
    const line = this.#line + rest;
    const wasHeld = this.#line === "";
    const earlier = { ...this.#earlier };
    this.#line = this.#earlier.last = "";
    if (this.#open) {
      const closing = /^[ \t>]*(`{3,}|~{3,})\s*$/.exec(line)?.[1];
      if (closing?.startsWith(this.#open.fence)) this.#open = undefined;
      return rest;
    }
    if (wasHeld && this.#isIndentedCode(line)) return rest;
    if (line.trim() === "") this.#context = this.#context === "text" ? "gap" : this.#context;
    else if (LIST_ITEM.test(line)) this.#context = "list";
    else if (this.#context !== "list" || !/^\s/.test(line)) this.#context = "text";
    const { margin, fence } = (wasHeld && FENCE_OPENING.exec(line)?.groups) || {};
    if (margin === undefined || !fence) return guardProse(rest, this.policy, earlier);
    this.#open = { margin, fence };
    return rest;
  }
}
