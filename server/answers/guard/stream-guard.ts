import { Fence, looksLikeFence } from "./fence";
import { type Earlier, guardProse, isPlain, type Policy, settledLength } from "./prose";

const MAY_OPEN_FENCE = /^(?:[ \t>*+.)\d-]*(?:`{0,2}|~{0,2}))$/;
const LINE_BREAK = /[\r\n]/;
const BLANK = /^[ \t]*$/;
const INDENTED = /^(?: {4}|\t)/;
const LIST_ITEM = /^ {0,3}(?:[-*+]|\d{1,9}[.)])\s/;
/** Text that stays unsettled for this long is no link or word, and is let through guarded. */
const MOST_HELD = 600;
/** Enough to tell a list item by. */
const LINE_START = 20;

/** Guards an answer as it streams, holding back only what is not yet decided. */
export class StreamGuard {
  #pending = "";
  /** What has been released of the current line. Of prose, only its start matters. */
  #line = "";
  #open?: Fence;
  /** What came before decides whether an indented line is code or belongs to a list. */
  #context: "start" | "text" | "list" | "gap" = "start";
  /** Where the text of the latest list item begins. */
  #itemIndent = 0;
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
    return open ? `${rest}\n${open.closingLine}` : rest;
  }

  #releasableLength(text: string): number {
    if (this.#open && this.#line === "") {
      if (this.#open.isUndecidedBy(text)) return 0;
      if (!this.#open.holds(text)) this.#open = undefined;
    }
    if (this.#open) return text.length;
    if (this.#line === "" && this.#isIndentedCode(text)) return 0;
    if (this.#line === "" && (MAY_OPEN_FENCE.test(text) || looksLikeFence(text))) return 0;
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
    if (this.#open?.holds(line)) {
      if (this.#open.isClosedBy(line)) this.#open = undefined;
      return rest;
    }
    this.#open = undefined;
    if (wasHeld && this.#isIndentedCode(line)) return rest;
    const item = LIST_ITEM.exec(line)?.[0];
    if (item) this.#itemIndent = item.length;
    if (BLANK.test(line)) this.#context = this.#context === "text" ? "gap" : this.#context;
    else if (item) this.#context = "list";
    else if (this.#context !== "list" || !/^\s/.test(line)) this.#context = "text";
    const itemIndent = this.#context === "list" ? this.#itemIndent : undefined;
    if (wasHeld) this.#open = Fence.openedBy(line, itemIndent);
    return this.#open ? rest : guardProse(rest, this.policy, earlier);
  }
}
