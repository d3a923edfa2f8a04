import { ADDRESS, trimAddress } from "../../agent/addresses";
import type { Attachment } from "../tool";

export type Kind = "picture" | "PDF";

const LINK = new RegExp(
  String.raw`(?<bang>!)?(?:\[(?<label>[^[\]]{0,200})\]\(<?)?(?<url>${ADDRESS})`,
  "gi",
);

export function kindOf({ url, name }: Attachment): Kind | undefined {
  const hint = url.startsWith("data:") ? url.slice(0, 30) : `${url.replace(/[?#].*/, "")} ${name}`;
  if (/[./]pdf(?:[ ;]|$)/i.test(hint)) return "PDF";
  return /[./](?:png|jpe?g|gif|webp)(?:[ ;]|$)/i.test(hint) ? "picture" : undefined;
}

/** The pictures and PDFs that a post's Markdown shows or links to, the last one first. */
export function attachmentsIn(markdown: string): Attachment[] {
  const found = [...markdown.matchAll(LINK)].map(({ groups: { bang, label, url = "" } = {} }) => {
    const attachment = { url: trimAddress(url), name: label?.split("|")[0] ?? "" };
    // A hot-linked picture's address need not say what it is.
    return bang && label !== undefined && !kindOf(attachment)
      ? { ...attachment, name: "picture.png" }
      : attachment;
  });
  return found.filter(kindOf).reverse();
}
