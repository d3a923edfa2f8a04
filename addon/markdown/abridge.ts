// A block that is still being written keeps only the source of its first and last children, at
// every depth. Those hold all that the parser needs to go on, and the rest is put back afterwards.
import { element, type Origin, TIGHT, type TreeElement, type TreeNode } from "./tree";

/** What the source of an element no longer holds. */
export interface Omitted {
  /** The finished children that follow the first. They keep their identity. */
  children: TreeNode[];
  /** By the index of a child that the source does hold. */
  within: Map<number, Omitted>;
  /** The blank line that made this list loose may be gone. */
  isLoose?: boolean;
}

export const nothingOmitted = (): Omitted => ({ children: [], within: new Map() });

export function restore(node: TreeElement, omitted: Omitted | undefined): TreeElement {
  if (!omitted || typeof node === "string") return node;
  const kept = node.children.map((child, index) =>
    restore(child as TreeElement, omitted.within.get(index)),
  );
  const { class: _, ...loose } = node.attributes;
  const children = (kept.slice(0, 1) as TreeNode[]).concat(omitted.children, kept.slice(1));
  return element(node.tag, omitted.isLoose ? loose : node.attributes, children);
}

const shapeOf = (nodes: TreeNode[]): string =>
  JSON.stringify(nodes, (key, value: unknown) =>
    key === "origin" || (key === "class" && value === TIGHT) ? undefined : value,
  );

export interface Abridging {
  source: string;
  /** Set when the finished text may read differently than its abridged source. */
  isRough: boolean;
}

/**
 * Shortens the source of `block`, and adds what it drops to `omitted`. A cut stands only if what is
 * left parses to the same tree without those children.
 */
export function abridge(
  source: string,
  block: TreeElement,
  omitted: Omitted,
  parse: (source: string) => TreeNode[],
): Abridging {
  const result = { source, isRough: false };
  const lines = source.replace(/\n$/, "").split("\n");
  let next = 0;
  const lineStarts = lines.map(({ length }) => (next += length + 1) - length - 1);
  // The last line can yet become a table's first row.
  const lastSettled = lines.length - (lines.at(-1)?.includes("|") ? 2 : 1);
  const offsetOf = ({ line, fromEnd }: Origin): number =>
    (lineStarts[line] ?? 0) + (fromEnd ? (lines[line] ?? "").trimEnd().length - fromEnd : 0);

  function cutUpTo(index: number, node: TreeElement, gone: Omitted): boolean {
    const children = node.children as TreeElement[];
    const [from, to] = [children[1]?.origin, children[index]?.origin];
    if (!from || !to) return false;
    const shorter = result.source.slice(0, offsetOf(from)) + result.source.slice(offsetOf(to));
    node.children = children.toSpliced(1, index - 1);
    if (shapeOf(parse(shorter)) !== shapeOf([block])) {
      node.children = children;
      return false;
    }
    result.source = shorter;
    const dropped = children.slice(1, index);
    gone.children = gone.children.concat(
      dropped.map((child, at) => restore(child, gone.within.get(at + 1))),
    );
    const kept = [...gone.within].filter(([at]) => at === 0 || at >= index);
    gone.within = new Map(kept.map(([at, inner]) => [at && at - index + 1, inner]));
    return true;
  }

  /** From the end backwards, so that no cut moves the text of the next. */
  function visit(node: TreeElement, gone: Omitted): boolean {
    const children = node.children as TreeElement[];
    const last = children.findLastIndex(
      ({ origin }) => origin && (origin.line <= lastSettled || (origin.fromEnd ?? 0) > 0),
    );
    let hasCut = false;
    for (let index = children.length - 1; index >= 0; index--) {
      const child = children[index];
      const inner = gone.within.get(index) ?? nothingOmitted();
      if (typeof child === "object" && visit(child, inner)) {
        gone.within.set(index, inner);
        hasCut = true;
      }
      if (index === last && index > 1 && cutUpTo(index, node, gone)) [index, hasCut] = [1, true];
    }
    if (hasCut && (node.tag === "ul" || node.tag === "ol")) {
      // Only a paragraph tells whether a list is tight.
      if ((children[0]?.children[0] as TreeElement | undefined)?.tag !== "p") result.isRough = true;
      else gone.isLoose ||= node.attributes["class"] !== TIGHT;
    }
    return hasCut;
  }

  visit(block, omitted);
  return result;
}
