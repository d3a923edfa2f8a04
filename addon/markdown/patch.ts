import type { TreeElement, TreeNode } from "./tree";

/** A tree node and the DOM that shows it. */
export interface Mounted {
  node: TreeNode;
  dom: ChildNode;
  children: Mounted[];
}

function mount(node: TreeNode): Mounted {
  if (typeof node === "string") return { node, dom: new Text(node), children: [] };
  const dom = document.createElement(node.tag);
  const children: Mounted[] = [];
  patchAttributes(dom, {}, node.attributes);
  patchChildren(dom, children, node.children);
  return { node, dom, children };
}

/** Touches only the changed end, because rewriting a text node collapses a selection in it. */
function patchText(dom: Text, before: string, after: string): void {
  let same = after.slice(0, before.length) === before ? before.length : 0;
  while (same < before.length && before[same] === after[same]) same++;
  dom.replaceData(same, before.length - same, after.slice(same));
}

type Attributes = TreeElement["attributes"];

function patchAttributes(dom: Element, before: Attributes, after: Attributes): void {
  if (before === after) return;
  for (const name in before) if (!(name in after)) dom.removeAttribute(name);
  for (const [name, value] of Object.entries(after)) {
    if (before[name] === value) continue;
    // A content security policy can forbid the attribute, but not the property.
    if (name === "style") (dom as HTMLElement).style.cssText = value;
    else dom.setAttribute(name, value);
  }
}

function patch(mounted: Mounted, after: TreeNode): Mounted {
  const { node: before, dom } = mounted;
  if (typeof before === "string" && typeof after === "string") {
    patchText(dom as Text, before, after);
  } else if (typeof before !== "string" && typeof after !== "string" && before.tag === after.tag) {
    patchAttributes(dom as Element, before.attributes, after.attributes);
    patchChildren(dom as Element, mounted.children, after.children);
  } else {
    const replacement = mount(after);
    dom.replaceWith(replacement.dom);
    return replacement;
  }
  mounted.node = after;
  return mounted;
}

/** Makes `parent` show `nodes`, and updates `mounted` to match. */
export function patchChildren(parent: Element, mounted: Mounted[], nodes: TreeNode[]): void {
  nodes.forEach((node, index) => {
    const current = mounted[index];
    if (!current) parent.append((mounted[index] = mount(node)).dom);
    else if (current.node !== node) mounted[index] = patch(current, node);
  });
  for (const { dom } of mounted.splice(nodes.length)) dom.remove();
}
