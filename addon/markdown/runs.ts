import { element, RUN, type TreeElement, type TreeNode } from "./tree";

/**
 * A browser lays out every child of an element that changed. Long lists, tables and code
 * are grouped in runs of this many items, of which only the last one changes.
 */
export const RUN_LENGTH = 32;
/** The same for the blocks of an answer, which cost more each. */
export const BLOCKS_IN_RUN = 8;

const HOLDS_BLOCKS = new Set(["ul", "ol", "li", "blockquote"]);

/** The runs that follow the first, which stays where it was while the block was short. */
function laterRuns(
  items: TreeNode[],
  group: (run: TreeElement[], offset: number) => TreeElement,
  length = RUN_LENGTH,
): TreeElement[] {
  const runs = [];
  for (let offset = length; offset < items.length; offset += length) {
    const last = items[offset + length - 1] as TreeElement | undefined;
    const run =
      last?.fullRun ?? group(items.slice(offset, offset + length) as TreeElement[], offset);
    if (last) last.fullRun = run;
    runs.push(run);
  }
  return runs;
}

const firstRun = (items: TreeNode[]): TreeElement[] =>
  (items.slice(0, RUN_LENGTH) as TreeElement[]).map(inRuns);

/** The roles keep it one list for a screen reader. */
function listInRuns({ tag, attributes, children }: TreeElement): TreeElement {
  const first = Number(attributes["start"] ?? 1);
  const runs = laterRuns(children, (items, offset) =>
    element("li", { class: RUN, role: "none" }, [
      element(
        tag,
        { role: "none", ...(tag === "ol" && { start: String(first + offset) }) },
        items.map((item) => element("li", { role: "listitem" }, inRuns(item).children)),
      ),
    ]),
  );
  return element(tag, { ...attributes, role: "list" }, [...firstRun(children), ...runs]);
}

const textOf = (node: TreeNode): string =>
  typeof node === "string" ? node : node.children.map(textOf).join("");

/** Widths in proportion to the text of these rows, and no narrower than their longest words. */
function columnStyle(rows: TreeElement[]): string {
  const columns = (rows[0]?.children ?? []).map((_, index) => {
    const texts = rows.map(({ children }) => textOf(children[index] ?? ""));
    const longest = (parts: string[]): number =>
      parts.reduce((most, part) => Math.max(most, part.length), 1);
    const narrowest = Math.min(longest(texts.flatMap((text) => text.split(" "))), 24) + 3;
    return { narrowest, share: longest(texts) };
  });
  const tracks = columns.map(({ narrowest, share }) => `minmax(${narrowest}ch, ${share}fr)`);
  const width = columns.reduce((sum, { narrowest }) => sum + narrowest, 0);
  return `--_docent-columns: ${tracks.join(" ")}; --_docent-width: ${width}ch`;
}

/** Sizing columns by content measures every row each time, so here the first run decides. */
function tableInRuns(wrapper: TreeElement): TreeElement {
  const [head, body] = (wrapper.children[0] as TreeElement).children as [TreeElement, TreeElement];
  if (body.children.length <= RUN_LENGTH) return wrapper;
  const firstRows = body.children.slice(0, RUN_LENGTH) as TreeElement[];
  const key = firstRows.at(-1) ?? head;
  const style = (key.columnStyle ??= columnStyle([
    ...(head.children as TreeElement[]),
    ...firstRows,
  ]));
  const runs = laterRuns(body.children, (rows) => element("tbody", {}, rows));
  const sections = [head, element("tbody", {}, firstRows), ...runs];
  return element("div", wrapper.attributes, [
    element("table", { class: "--long", style }, sections),
  ]);
}

function grouped(block: TreeElement): TreeElement {
  const { tag, attributes, children } = block;
  if (attributes["class"] === "docent-table") return tableInRuns(block);
  if ((tag === "ul" || tag === "ol") && children.length > RUN_LENGTH) return listInRuns(block);
  if (HOLDS_BLOCKS.has(tag)) {
    const runs = laterRuns(children, (run) => element("div", {}, run.map(inRuns)));
    return element(tag, attributes, [...firstRun(children), ...runs]);
  }
  // A paragraph's first piece stays where it was while the paragraph was short.
  const [first] = children;
  const isInPieces = typeof first === "object" && first.attributes["class"] === RUN;
  return isInPieces ? element(tag, attributes, first.children.concat(children.slice(1))) : block;
}

/** A finished block gives the same result each time, which lets the patcher skip it. */
export function inRuns(block: TreeElement): TreeElement {
  return (block.inRuns ??= grouped(block));
}

export function blocksInRuns(blocks: TreeNode[]): TreeNode[] {
  const runs = laterRuns(blocks, (run) => element("div", {}, run), BLOCKS_IN_RUN);
  return blocks.slice(0, BLOCKS_IN_RUN).concat(runs);
}
