import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ linkify: true });
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

const BLOCK_TAG =
  /\[(\/?)(?:quote|chat|code)\b[^\]\n]{0,300}\]|<(\/?)(?:blockquote|code|pre)\b[^>\n]{0,100}>/gi;

/** Drops what stands between paired tags, nested ones included. A tag left open quotes nothing. */
function withoutQuotedBlocks(text: string): string {
  const open: number[] = [];
  const spans: [number, number][] = [];
  for (const { 0: tag, 1: slash, 2: htmlSlash, index } of text.matchAll(BLOCK_TAG)) {
    const start = slash || htmlSlash ? open.pop() : void open.push(index);
    if (start === undefined) continue;
    while ((spans.at(-1)?.[0] ?? -1) > start) spans.pop();
    spans.push([start, index + tag.length]);
  }
  const kept = spans.map(([start], index) => text.slice(spans[index - 1]?.[1] ?? 0, start));
  return [...kept, text.slice(spans.at(-1)?.[1] ?? 0)].join("\n");
}

/** Where a mention counts: outside quotes, code and links. */
function mentionableText(raw: string): string {
  // Markdown would count a line right under a quote as part of it, which its author rarely means.
  const unquoted = withoutQuotedBlocks(raw).replace(/^ *(?:[-*+] +|\d+[.)] +)?>.*$/gm, "");
  const words: string[] = [];
  let linkDepth = 0;
  for (const token of markdown.parse(unquoted, {}).flatMap((block) => block.children ?? [])) {
    if (token.type.startsWith("link_")) linkDepth += token.nesting;
    if (token.type === "text" && linkDepth === 0) words.push(token.content);
  }
  return words.join("\n");
}

function mentionPattern(username: string): RegExp {
  const name = username.replace(/[.-]/g, "[$&]");
  return new RegExp(String.raw`(?<![\w@/])@${name}(?![.-]?\w)`, "gi");
}

export function withoutMention(text: string, username: string): string {
  return text.replace(mentionPattern(username), "").trim();
}

export function mentions(raw: string, username: string): boolean {
  const pattern = mentionPattern(username);
  return raw.includes("@") && mentionableText(raw).search(pattern) >= 0;
}
