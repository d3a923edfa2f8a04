import { abridge, nothingOmitted, restore } from "./abridge";
import { buildTree } from "./build-tree";
import type { RenderContext } from "./context";
import { withoutUndecidedLine } from "./half-written";
import { withMoreWords } from "./more-words";
import { type ParseEnv, tokenize } from "./parser";
import { PIECE_LENGTH } from "./pieces";
import { inRuns } from "./runs";
import type { TreeElement, TreeNode } from "./tree";

/** A line that is this long has shown what kind of block it belongs to. */
const LONG_LINE = 2 * PIECE_LENGTH;
const FREEZE_EVERY = 250;

export function parseWhole(text: string, context: RenderContext): TreeNode[] {
  const tokens = tokenize(text, { sources: context.sources, isOpen: false });
  return (buildTree(tokens, context) as TreeElement[]).map(inRuns);
}

/**
 * Parses a growing text at a cost that follows what was added. Only complete lines freeze
 * anything: `2` is a paragraph, but `2.` joins the list above it.
 */
export class MarkdownStream {
  /** Finished blocks. They keep their identity, which lets the patcher skip them. */
  readonly frozen: TreeNode[] = [];
  /** The finished text needs parsing as a whole, as when a link definition reaches back. */
  isRough = false;

  readonly #context: RenderContext;
  /** The source from the last unfinished block on, without what is `#omitted` from that block. */
  #pending = "";
  #omitted = nothingOmitted();
  #sinceFreezing = 0;
  /** The unfinished blocks as last shown, until `#pending` changes other than by growing. */
  #shown: { source: string; blocks: TreeNode[] } | undefined;

  constructor(context: RenderContext) {
    this.#context = context;
  }

  append(delta: string): void {
    // A final "\r" waits for the "\n" that may follow.
    this.#pending = (this.#pending + delta).replace(/\r\n|\r(?!$)/g, "\n");
    this.#sinceFreezing += delta.length;
    if (delta.includes("\n") || this.#sinceFreezing > FREEZE_EVERY) this.#freeze();
  }

  /** All blocks so far. While the text `isOpen`, syntax that is half written is kept from view. */
  blocks(isOpen: boolean): TreeNode[] {
    const source = isOpen ? withoutUndecidedLine(this.#pending) : this.#pending;
    // A paragraph that is long enough to be broken must be broken as soon as it can be.
    const shown = isOpen && source.length < PIECE_LENGTH ? this.#shown : undefined;
    const blocks =
      (shown && withMoreWords(shown.blocks, shown.source, source)) ??
      this.#completed(this.#parse(source, isOpen));
    this.#shown = isOpen && source === this.#pending ? { source, blocks } : undefined;
    return this.frozen.concat(blocks);
  }

  #parse(source: string, isOpen = false): TreeElement[] {
    const env: ParseEnv = { sources: this.#context.sources, isOpen, isStreamed: true };
    const tokens = tokenize(source, env);
    if (env.references || env.isRough) this.isRough = true;
    return buildTree(tokens, this.#context) as TreeElement[];
  }

  #completed(blocks: TreeElement[]): TreeElement[] {
    return blocks.map((block, index) => inRuns(index ? block : restore(block, this.#omitted)));
  }

  #freeze(): void {
    this.#sinceFreezing = 0;
    this.#shown = undefined;
    const decided = withoutUndecidedLine(this.#pending);
    const lineStart = decided.lastIndexOf("\n") + 1;
    let source = decided.length - lineStart > LONG_LINE ? decided : decided.slice(0, lineStart);
    const rest = this.#pending.slice(source.length);
    let blocks = this.#parse(source);
    if (blocks.length > 1) {
      for (const block of this.#completed(blocks.slice(0, -1))) this.frozen.push(block);
      this.#omitted = nothingOmitted();
      source = source.split("\n").slice(blocks.at(-1)?.origin?.line).join("\n");
      blocks = this.#parse(source);
    }
    if (!blocks[0]) return;
    const abridged = abridge(source, blocks[0], this.#omitted, (text) => this.#parse(text));
    this.isRough ||= abridged.isRough;
    this.#pending = abridged.source + rest;
  }
}
