import type { Token } from "markdown-it";
import { RUN_LENGTH } from "./runs";
import type { TreeElement, TreeNode } from "./tree";

/** The finished part of a list, table or code block that is still being written. */
export interface Carry {
  /** Source that stands in for the finished part, so that the rest parses as it would have. */
  prefix: string;
  /** How many items the prefix itself yields. */
  standIns: number;
  items: TreeNode[];
}

const ITEM_HOLDERS = new Set(["ul", "ol", "tbody", "code"]);

const lastChild = (block: TreeElement): TreeElement => block.children.at(-1) as TreeElement;

function itemsOf(block: TreeElement): TreeNode[] {
  return ITEM_HOLDERS.has(block.tag) ? block.children : itemsOf(lastChild(block));
}

/** Puts the carried items back into the block that was parsed after their prefix. */
export function rejoin(block: TreeElement, carry: Carry): TreeElement {
  const children = ITEM_HOLDERS.has(block.tag)
    ? carry.items.concat(block.children.slice(carry.standIns))
    : block.children.with(-1, rejoin(lastChild(block), carry));
  return { ...block, children };
}

/** A carry, and the first source line that it does not cover. */
type Split = { carry: Carry; restLine: number } | undefined;

function splitList(list: Token, tokens: Token[], items: TreeNode[]): Split {
  const lastItem = tokens.findLast(({ type, level }) => type === "list_item_open" && level === 1);
  // Only a paragraph tells whether the list is tight.
  const paragraph = tokens.find(({ type, level }) => type === "paragraph_open" && level === 2);
  if (!lastItem?.map || !paragraph || items.length < 2) return undefined;
  const number = list.tag === "ol" ? (list.attrGet("start") ?? 1) : "";
  // The stand-in is indented so deeply that the next item cannot nest inside it.
  const prefix = `${number}${list.markup}    x\n${paragraph.hidden ? "" : "\n"}`;
  return { carry: { prefix, standIns: 1, items: items.slice(0, -1) }, restLine: lastItem.map[0] };
}

/** Finds what can be frozen in the last block. `tokens` are that block's; `lines` are complete. */
export function splitLongBlock(block: TreeElement, tokens: Token[], lines: string[]): Split {
  const [opening] = tokens;
  if (!opening?.map) return undefined;
  const [start, end] = opening.map;
  const head = (count: number): string => `${lines.slice(start, start + count).join("\n")}\n`;
  switch (opening.type) {
    case "bullet_list_open":
    case "ordered_list_open":
      return splitList(opening, tokens, block.children);
    case "table_open":
      return { carry: { prefix: head(2), standIns: 0, items: itemsOf(block) }, restLine: end };
    case "fence": {
      const lineCount = opening.content.split("\n").length - 1;
      const openLines = lineCount % RUN_LENGTH;
      const items = openLines > 0 ? itemsOf(block).slice(0, -1) : itemsOf(block);
      const restLine = start + 1 + lineCount - openLines;
      return { carry: { prefix: head(1), standIns: 0, items }, restLine };
    }
    default:
      return undefined;
  }
}
