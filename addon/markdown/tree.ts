/** What Markdown becomes before it reaches the page. No step ever parses HTML. */
export type TreeNode = string | TreeElement;

export interface TreeElement {
  tag: string;
  attributes: Readonly<Record<string, string>>;
  children: TreeNode[];
}

export function element(
  tag: string,
  attributes: TreeElement["attributes"] = {},
  children: TreeNode[] = [],
): TreeElement {
  return { tag, attributes, children };
}
