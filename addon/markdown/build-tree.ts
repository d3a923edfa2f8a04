import type { Token } from "markdown-it";
import { linkAttributes } from "../links";
import type { RenderContext } from "./context";
import { RUN_LENGTH } from "./runs";
import { element, type Origin, RUN, TIGHT, type TreeElement, type TreeNode } from "./tree";

const LINES = new RegExp(`(?:[^\\n]*\\n|[^\\n]+$){1,${RUN_LENGTH}}`, "g");

function codeBlock({ content, info, map, type }: Token, { host }: RenderContext): TreeElement {
  const language = /^[\w#+.-]{1,30}/.exec(info.trim())?.[0];
  const firstLine = (map?.[0] ?? 0) + Number(type === "fence");
  const runs = (content.match(LINES) ?? []).map((lines, index) => ({
    ...element("span", { class: "docent-code__lines" }, [lines]),
    origin: { line: firstLine + index * RUN_LENGTH },
  }));
  return element("div", { class: "docent-code", dir: "ltr" }, [
    element("div", { class: "docent-code__bar" }, [
      element("span", { class: "docent-code__language" }, [language ?? ""]),
      element("button", { class: "docent-code__copy", type: "button" }, [
        host.translate("answer.copy_code"),
      ]),
    ]),
    element("pre", { class: "docent-code__body", tabindex: "0" }, [
      element("code", language ? { class: `lang-${language.toLowerCase()}` } : {}, runs),
    ]),
  ]);
}

function citationLink({ content }: Token, { host, sources }: RenderContext): TreeNode {
  const source = sources.find(({ number }) => number === Number(content));
  if (!source) return content;
  const { number, title, url } = source;
  const link = linkAttributes(url, host.forumUrl);
  const label = { "aria-label": host.translate("sources.citation", { number, title }) };
  return element(
    "a",
    { class: "docent-citation", "data-source": content, ...link, ...(link.href && label) },
    [content],
  );
}

function link(address: unknown, token: Token, { host }: RenderContext): TreeElement {
  const title = token.attrGet("title");
  const attributes = { ...linkAttributes(String(address), host.forumUrl) };
  if (!attributes.href) return element("span");
  return element("a", title ? { ...attributes, title: String(title) } : attributes);
}

function image(token: Token, context: RenderContext): TreeElement {
  const { forumUrl, translate } = context.host;
  const address = String(token.attrGet("src"));
  // Discourse writes an upload's size after a bar.
  const label = token.content.replace(/\|.*/, "") || translate("answer.image");
  const upload = /^upload:\/\/([a-z\d]+\.(?:png|jpe?g|gif|webp))$/i.exec(address)?.[1];
  if (upload) return element("img", { src: `${forumUrl}/uploads/short-url/${upload}`, alt: label });
  // Loading any other would tell its host who is reading, and what the address spells out.
  return { ...link(address, token, context), children: [label] };
}

function container(token: Token, context: RenderContext): TreeElement {
  if (token.tag === "a") return link(token.attrGet("href"), token, context);
  if (token.type === "piece_open") return element("span", { class: RUN });
  const start = token.attrGet("start");
  const alignment = /left|center|right/.exec(String(token.attrGet("style")))?.[0];
  if (start !== null) return element(token.tag, { start: String(start) });
  return element(token.tag, alignment ? { align: alignment } : {});
}

function leaf(token: Token, context: RenderContext): TreeNode {
  switch (token.type) {
    case "fence":
    case "code_block":
      return codeBlock(token, context);
    case "code_inline":
      return element("code", { dir: "ltr" }, [token.content]);
    case "citation":
      return citationLink(token, context);
    case "softbreak":
    case "hardbreak":
    case "hr":
      return element(token.tag);
    case "image":
      return image(token, context);
    default:
      return token.content;
  }
}

function scrollable(table: TreeElement): TreeElement {
  if (table.children.length < 2) table.children.push(element("tbody"));
  const wrapper = element("div", { class: "docent-table", tabindex: "0" }, [table]);
  return { ...wrapper, origin: table.origin };
}

function located<Node extends TreeNode>(node: Node, { map, meta, type }: Token): Node {
  if (typeof node === "string") return node;
  if (map) node.origin = { line: map[0] };
  if (type === "piece_open") node.origin = meta as unknown as Origin;
  return node;
}

export function buildTree(tokens: readonly Token[], context: RenderContext): TreeNode[] {
  const root = element("");
  const ancestors: TreeElement[] = [];
  let parent = root;
  for (const token of tokens) {
    if (token.nesting === 1) {
      // A tight list keeps its paragraphs, so that turning loose moves no text to another node.
      const list = token.hidden ? ancestors.at(-1) : undefined;
      if (list) list.attributes = { ...list.attributes, class: TIGHT };
      ancestors.push(parent);
      parent = located(container(token, context), token);
    } else if (token.nesting === -1) {
      const closed = parent;
      parent = ancestors.pop() ?? root;
      parent.children.push(closed.tag === "table" ? scrollable(closed) : closed);
    } else if (token.type === "inline") {
      parent.children = buildTree(token.children ?? [], context);
    } else {
      const node = located(leaf(token, context), token);
      if (node !== "") parent.children.push(node);
    }
  }
  return root.children;
}
