import { element, type TreeNode } from "./tree";

const WORDS = /^[\p{L} ]*[,.]?[\p{L} ]*$/u;
/** Enough of a text's end to find it in the tree. What comes before it rules out an address. */
const LAST_WORD = /\s(?:\*\*|[`[])?(\p{L}+[,.]?) *$/u;

function extended(node: TreeNode | undefined, end: string, more: string): TreeNode | undefined {
  if (typeof node !== "object") {
    return node === end || node?.endsWith(` ${end}`) ? node + more : undefined;
  }
  const last = node.tag !== "pre" && extended(node.children.at(-1), end, more);
  return last ? element(node.tag, node.attributes, node.children.with(-1, last)) : undefined;
}

/**
 * Most updates only add words to words, which needs no parsing. Given the blocks of `before`, gives
 * those of `after` if that is such an update.
 */
export function withMoreWords(
  blocks: TreeNode[],
  before: string,
  after: string,
): TreeNode[] | undefined {
  const end = LAST_WORD.exec(before.slice(-40))?.[1];
  if (!end || !WORDS.test(after.slice(before.length))) return undefined;
  const last = extended(blocks.at(-1), end, after.slice(before.trimEnd().length).trimEnd());
  return last ? blocks.with(-1, last) : undefined;
}
