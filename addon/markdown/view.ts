import type { Source } from "../../protocol/conversation";
import { copyClickedCode, highlightCode } from "./code-blocks";
import type { RenderContext } from "./context";
import { type Mounted, patchChildren } from "./patch";
import { BLOCKS_IN_RUN, blocksInRuns } from "./runs";
import { MarkdownStream, parseWhole } from "./stream";

export interface MarkdownState {
  text: string;
  isStreaming: boolean;
  sources: readonly Source[];
}

function citeAlike(some: readonly Source[], others: readonly Source[]): boolean {
  const key = (sources: readonly Source[]): string =>
    JSON.stringify(sources.map(({ number, title, url }) => [number, title, url]));
  return some === others || key(some) === key(others);
}

/** Keeps an element showing a text that may still be growing. */
export class MarkdownView {
  readonly #root: HTMLElement;
  readonly #mounted: Mounted[] = [];
  #context: RenderContext;
  #stream: MarkdownStream | undefined;
  #text = "";
  #highlightedBlocks = 0;

  constructor(root: HTMLElement, host: RenderContext["host"]) {
    this.#root = root;
    this.#context = { host, sources: [] };
    root.addEventListener("click", (event) => void copyClickedCode(event, host));
  }

  update({ text, isStreaming, sources }: MarkdownState): void {
    // Comparing a slice is a memory compare; startsWith goes character by character.
    if (text.slice(0, this.#text.length) !== this.#text) this.#clear();
    if (!citeAlike(sources, this.#context.sources)) this.#stream = undefined;
    this.#context = { ...this.#context, sources };

    const delta = this.#stream ? text.slice(this.#text.length) : text;
    const stream = isStreaming ? (this.#stream ?? new MarkdownStream(this.#context)) : this.#stream;
    stream?.append(delta);
    const streamed = stream?.blocks(isStreaming);
    const needsWhole = !streamed || (!isStreaming && stream?.isRough);
    const blocks = needsWhole ? parseWhole(text, this.#context) : streamed;
    this.#stream = stream;
    this.#text = text;

    const isNew = this.#mounted.length === 0;
    patchChildren(this.#root, this.#mounted, blocksInRuns(blocks));
    this.#highlightUpTo(isStreaming && stream ? stream.frozen.length : blocks.length, isNew);
  }

  #clear(): void {
    patchChildren(this.#root, this.#mounted, []);
    this.#stream = undefined;
    this.#highlightedBlocks = 0;
  }

  #mountedBlock(index: number): Mounted | undefined {
    if (index < BLOCKS_IN_RUN) return this.#mounted[index];
    const run = this.#mounted[BLOCKS_IN_RUN - 1 + Math.floor(index / BLOCKS_IN_RUN)];
    return run?.children[index % BLOCKS_IN_RUN];
  }

  #highlightUpTo(finishedBlocks: number, isNew: boolean): void {
    for (; this.#highlightedBlocks < finishedBlocks; this.#highlightedBlocks++) {
      const finished = this.#mountedBlock(this.#highlightedBlocks)?.dom as HTMLElement;
      for (const pre of finished.querySelectorAll("pre")) {
        highlightCode(pre.parentElement ?? pre, this.#context.host, isNew);
      }
    }
  }
}
