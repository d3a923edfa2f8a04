import MarkdownIt, { type Token } from "markdown-it";
import type { Policy } from "./prose";

const forum = new MarkdownIt({ html: true, linkify: true });
forum.linkify.set({ fuzzyLink: true, fuzzyEmail: false });
const panel = new MarkdownIt({ linkify: true });
panel.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// The policy knows addresses as they were written.
for (const parser of [forum, panel]) parser.normalizeLink = (address) => address;

const MENTION = /(?<![\p{L}\p{N}])@([\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.-]*[\p{L}\p{M}\p{N}_])?)/gu;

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
      return token.children?.some((child) => offends(child, policy)) ?? false;
  }
}

export function passesAudit(markdown: string, policy: Policy): boolean {
  const tokens = (policy.posted ? forum : panel).parse(markdown, {});
  return !tokens.some((token) => offends(token, policy));
}

/** Text that shows as it is written wherever Markdown is read. */
export function asPlainText(text: string): string {
  return text.replace(/[!-/:-?[-`{-~]/g, "\\$&").replaceAll("@", "@\u2060");
}

/**
 * The streaming guard reads line by line, and contrived nesting can make it take prose for code.
 * So a real parser reads the finished text, and one that fails loses all its markup.
 */
export function audited(markdown: string, policy: Policy): string {
  return passesAudit(markdown, policy) ? markdown : asPlainText(markdown);
}
