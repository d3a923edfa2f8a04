import MarkdownIt, { type Token } from "markdown-it";
import type { Policy } from "./prose";

const forum = new MarkdownIt({ html: true, linkify: true });
forum.linkify.set({ fuzzyLink: true, fuzzyEmail: false });
const panel = new MarkdownIt({ linkify: true });
panel.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// The policy knows addresses as they were written.
for (const parser of [forum, panel]) parser.normalizeLink = (address) => address;

const MENTION = /(?<![\p{L}\p{N}])@([\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.-]*[\p{L}\p{M}\p{N}_])?)/gu;

const opensAutolink = (token?: Token): boolean =>
  token?.type === "link_open" && token.info === "auto";

function offends(token: Token, policy: Policy): boolean {
  switch (token.type) {
    case "html_block":
    case "html_inline":
      return true;
    case "link_open":
      return !policy.allowsLink(String(token.attrGet("href")));
    case "image":
      return !policy.allowsImage(String(token.attrGet("src")));
    case "text": {
      const allowed = policy.posted?.participants.map((name) => name.toLowerCase());
      const names = [...token.content.matchAll(MENTION)].map(([, name = ""]) => name.toLowerCase());
      return allowed !== undefined && names.some((name) => !allowed.includes(name));
    }
    default:
      return (token.children ?? []).some(
        // An address that was allowed may hold an @.
        (child, index, all) => !opensAutolink(all[index - 1]) && offends(child, policy),
      );
  }
}

function offendingBlocks(markdown: string, policy: Policy): Token[] {
  const tokens = (policy.posted ? forum : panel).parse(markdown, {});
  return tokens.filter((token) => offends(token, policy));
}

export function passesAudit(markdown: string, policy: Policy): boolean {
  return offendingBlocks(markdown, policy).length === 0;
}

/** Text that shows as it is written wherever Markdown is read. */
export function asPlainText(text: string): string {
  return text.replace(/[!-/:-?[-`{-~]/g, "\\$&").replaceAll("@", "@\u2060");
}

/**
 * The streaming guard reads line by line, and contrived nesting can make it take prose for code.
 * So a real parser reads the finished text, and a block that fails loses all its markup.
 */
export function audited(markdown: string, policy: Policy): string {
  const ranges = offendingBlocks(markdown, policy).map(({ map }) => map ?? [0, Infinity]);
  if (ranges.length === 0) return markdown;
  const mended = markdown
    .split("\n")
    .map((line, index) =>
      ranges.some(([from = 0, to = 0]) => index >= from && index < to) ? asPlainText(line) : line,
    )
    .join("\n");
  return passesAudit(mended, policy) ? mended : asPlainText(markdown);
}
