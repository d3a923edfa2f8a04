import MarkdownIt from "markdown-it";

const MENTION = /(?<![\w@/])@(\w(?:[\w.-]*\w)?)/g;
const PLAIN_TAG = /&lt;(\/?(?:small|sup|sub|kbd|b|i|em|strong|br|hr|details|summary))&gt;/g;
const BLOCK_TAG = /^\[(\/?)(quote|chat|details)([= ][^\]\n]*)?\][ \t]*$/i;

const markdown = new MarkdownIt({ html: true, linkify: true, breaks: true });
export const { escapeHtml } = markdown.utils;

const normalizeLink = markdown.normalizeLink.bind(markdown);
markdown.normalizeLink = (url): string =>
  normalizeLink(url.replace(/^upload:\/\//, "/uploads/short-url/"));

// A few tags without attributes pass; all other HTML is shown as text.
for (const rule of ["html_block", "html_inline"]) {
  markdown.renderer.rules[rule] = (tokens, index): string => {
    const html = tokens[index]?.content ?? "";
    return /^<!--[^>]*-->\s*$/.test(html) ? "" : escapeHtml(html).replace(PLAIN_TAG, "<$1>");
  };
}

markdown.renderer.rules.text = (tokens, index): string => {
  const text = escapeHtml(tokens[index]?.content ?? "");
  if (tokens[index - 1]?.type === "link_open") return text;
  return text.replace(MENTION, '<a class="mention" href="/u/$1">@$1</a>');
};

markdown.block.ruler.before(
  "paragraph",
  "block_tag",
  (state, line, _end, silent): boolean => {
    const start = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
    const match = BLOCK_TAG.exec(state.src.slice(start, state.eMarks[line]));
    if (!match) return false;
    if (silent) return true;
    const [, closing, tag = "", value = ""] = match;
    const label = /^(?:=| quote=)"?([^"]*)/.exec(value)?.[1] ?? "";
    state.push("block_tag", "", 0).content = blockTag(tag.toLowerCase(), label, closing === "/");
    state.line = line + 1;
    return true;
  },
  { alt: ["paragraph"] },
);
markdown.renderer.rules.block_tag = (tokens, index): string => tokens[index]?.content ?? "";

function blockTag(tag: string, label: string, closing: boolean): string {
  if (tag === "details") {
    return closing ? "</details>\n" : `<details><summary>${escapeHtml(label)}</summary>\n`;
  }
  if (tag === "chat") return closing ? "</div>\n" : '<div class="chat-transcript">\n';
  if (closing) return "</blockquote>\n</aside>\n";
  const username = escapeHtml(label.split(",")[0] ?? "");
  const place = [...label.matchAll(/(post|topic):\s*(\d+)/g)]
    .map(([, name, id]) => ` data-${name}="${id}"`)
    .join("");
  const title = username && `<div class="title">${username}:</div>\n`;
  return `<aside class="quote no-group" data-username="${username}"${place}>\n${title}<blockquote>\n`;
}

export function cook(raw: string): string {
  return markdown.render(raw).trimEnd();
}

/** Lower-case names, leaving out those in code and quotes. */
export function mentionsIn(raw: string): string[] {
  if (!raw.includes("@")) return [];
  const unquoted = cook(raw).replace(/<aside class="quote[^]*?<\/aside>/g, "");
  const links = unquoted.matchAll(/<a class="mention" href="\/u\/([^"]+)">/g);
  return [...new Set([...links].map(([, name = ""]) => name.toLowerCase()))];
}

export function excerptOf(cooked: string): string {
  const text = cooked.slice(0, 2000).replace(/<[^>]*>?/g, "");
  return text.length > 300 ? `${text.slice(0, 300)}&hellip;` : text;
}

export function slugOf(title: string, fallback = "topic"): string {
  const words =
    title
      .toLowerCase()
      .replaceAll("'", "")
      .match(/[a-z\d]+/g) ?? [];
  const slug = words.join("-");
  return /[a-z]/.test(slug) ? slug : fallback;
}
