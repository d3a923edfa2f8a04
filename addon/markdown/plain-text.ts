import type { Source } from "../../protocol/conversation";
import { tokenize } from "./parser";

/** The words of a text without its syntax and citation marks, for a screen reader. */
export function plainText(text: string, sources: readonly Source[]): string {
  return tokenize(text, { sources, isOpen: false })
    .map(({ children, content }) =>
      (children ?? [{ type: "code", content }])
        .filter(({ type }) => type !== "citation")
        .map((token) => (token.type.endsWith("break") ? " " : token.content))
        .join("")
        .trim(),
    )
    .filter(Boolean)
    .join("\n");
}
