const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]{1,500}`/;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/;
const QUOTE_TAG = /\[(\/?)(?:quote|chat)(?:[= ][^\]\n]{0,500})?\]/;
const CODE_COMMENT_OR_QUOTE = new RegExp(
  `(${CODE.source})|(${COMMENT.source})|${QUOTE_TAG.source}`,
  "gi",
);

/** A post's Markdown without the posts that it quotes, and without comments, which nobody sees. */
export function ownWords(raw: string): string {
  const kept: string[] = [];
  const openQuotes: number[] = [];
  let from = 0;
  for (const match of raw.matchAll(CODE_COMMENT_OR_QUOTE)) {
    const [text, code, comment, closing] = match;
    if (code) continue;
    kept.push(raw.slice(from, match.index));
    from = match.index + text.length;
    if (closing) kept.length = openQuotes.pop() ?? kept.length;
    else if (!comment) openQuotes.push(kept.length);
  }
  kept.push(raw.slice(from));
  return kept.join("").replace(/\r\n?/g, "\n").replaceAll("\0", "").trim();
}

const HTML_TAGS =
  "a|abbr|aside|b|big|blockquote|br|code|del|details|div|em|h[1-6]|hr|i|iframe|img|ins|kbd|li|" +
  "mark|ol|p|pre|s|small|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul";
const BBCODE_TAGS = "b|code|color|date|details|grid|i|img|poll|s|size|spoiler|u|url|wrap";

const MARKUP = [
  /!\[[^[\]\n]{0,500}\]\([^()\n]{0,2000}\)/,
  /(?:\|attachment)?\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,2000}\)/,
  /^ {0,3}\[[^\]\n]{1,100}\]: +\S+/,
  /\b(?:https?|upload):\/\/[^\s<>)\]]+/,
  new RegExp(`</?(?:${HTML_TAGS})(?: [^<>]{0,1000})?/?>`),
  new RegExp(`\\[/?(?:${BBCODE_TAGS})(?:[= ][^[\\]\\n]{0,500})?\\](?!\\()`),
  /&(?:[a-z]{2,8}|#\d{1,6});|(?<!\S):[a-z_]{2,40}:/,
  /^ {0,3}(?:#{1,6}|>+|[-*+]) |[-=]{3,}|\*+|[[\]|]/,
];
const CODE_WORDS = /```[\w+-]*([\s\S]*?)```|`([^`\n]{1,500})`/;
/** Where any of these can begin. Testing that first saves a quarter of the time. */
const START = /(?=[`!|[\]<&:*=-]|ht|up)|^/;
const CODE_OR_MARKUP = new RegExp(
  `(?:${START.source})(?:${[CODE_WORDS, ...MARKUP].map(({ source }) => source).join("|")})`,
  "gim",
);

/** What a reader would call the words of some Markdown: no addresses, images or tags. */
export function plainText(markdown: string): string {
  return markdown
    .replace(CODE_OR_MARKUP, (_, block?: string, span?: string) => ` ${block ?? span ?? ""} `)
    .replace(/\s{2,}|\n/g, " ")
    .trim();
}

/** In a reply, `>` mostly repeats an earlier post. In an opening post it cannot. */
export function withoutBlockQuotes(markdown: string): string {
  if (!markdown.includes(">")) return markdown;
  return markdown.replace(/(```[\s\S]*?```)|^ {0,3}>.*$/gm, "$1");
}
