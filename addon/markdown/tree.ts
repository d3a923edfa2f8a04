/** What Markdown becomes before it reaches the page. No step ever parses HTML. */
export type TreeNode = string | TreeElement;

export interface TreeElement {
  tag: string;
  attributes: Readonly<Record<string, string>>;
  children: TreeNode[];
  origin?: Origin;
  // Results that must keep their identity. In weak maps they made garbage collection miss frames.
  /** This block with its children in runs. */
  inRuns?: TreeElement;
  /** The run that ends with this item. */
  fullRun?: TreeElement;
  /** The column widths of the table whose first run ends with this row. */
  columnStyle?: string;
}

/** Where a block begins in its source: at the start of a line, or this far from the line's end. */
export interface Origin {
  line: number;
  fromEnd?: number;
}

/** The class of a list that has no blank lines. */
export const TIGHT = "--tight";
/** The class of a part of a long block that is laid out on its own. */
export const RUN = "docent-markdown__run";

export function element(
  tag: string,
  attributes: TreeElement["attributes"] = {},
  children: TreeNode[] = [],
): TreeElement {
  return { tag, attributes, children };
}
