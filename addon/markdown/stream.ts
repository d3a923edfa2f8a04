import type { Token } from "markdown-it";
import { buildTree } from "./build-tree";
import type { RenderContext } from "./context";
import { withoutUndecidedLine } from "./half-written";
import { type Carry, rejoin, splitLongBlock } from "./long-block";
import { type ParseEnv, tokenize } from "./parser";
import { inRuns } from "./runs";
import type { TreeElement, TreeNode } from "./tree";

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
  /** A link definition reaches back into frozen blocks, so such a text needs parsing as a whole. */
  hasDefinitions = false;

  readonly #context: RenderContext;
  #carry: Carry | undefined;
  #pending = "";

  constructor(context: RenderContext) {
    this.#context = context;
  }

  append(delta: string): void {
    // A final "\r" waits for the "\n" that may follow.
    this.#pending = (this.#pending + delta).replace(/\r\n|\r(?!$)/g, "\n");
    if (delta.includes("\n")) this.#freeze();
  }

  /** All blocks so far. While the text `isOpen`, syntax that is half written is kept from view. */
  blocks(isOpen: boolean): TreeNode[] {
    const rest = isOpen ? withoutUndecidedLine(this.#pending) : this.#pending;
    return this.frozen.concat(this.#parse(this.#prefix + rest, isOpen).blocks.map(inRuns));
  }

  get #prefix(): string {
    return this.#carry?.prefix ?? "";
  }

  #parse(source: string, isOpen: boolean): { tokens: Token[]; blocks: TreeElement[] } {
    const env: ParseEnv = { sources: this.#context.sources, isOpen };
    const tokens = tokenize(source, env);
    if (env.references) this.hasDefinitions = true;
    const blocks = buildTree(tokens, this.#context) as TreeElement[];
    if (this.#carry && blocks[0]) blocks[0] = rejoin(blocks[0], this.#carry);
    return { tokens, blocks };
  }

  #freeze(): void {
    const source = this.#prefix + this.#pending;
    const { tokens, blocks } = this.#parse(source.slice(0, source.lastIndexOf("\n") + 1), false);
    const last = blocks.pop();
    const lastStart = tokens.findLastIndex(({ level, nesting }) => level === 0 && nesting >= 0);
    const firstLine = tokens[lastStart]?.map?.[0];
    if (!last || firstLine === undefined) return;

    const lines = source.split("\n");
    const split = splitLongBlock(last, tokens.slice(lastStart), lines);
    for (const block of blocks) this.frozen.push(inRuns(block));
    this.#carry = split?.carry;
    this.#pending = lines.slice(split?.restLine ?? firstLine).join("\n");
  }
}
