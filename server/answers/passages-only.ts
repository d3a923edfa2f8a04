import type { Citable } from "../agent/evidence";
import type { Texts } from "../texts";
import type { Draft } from "./draft";
import { splitMarkdown } from "./split-markdown";

const MOST_QUOTED = 3;
const QUOTE_LENGTH = 600;

/** The start of a text as a block quote that keeps its lists, tables and code. */
function quoteOf(markdown: string): string {
  const [start = "", more] = splitMarkdown(markdown.slice(0, 2 * QUOTE_LENGTH), QUOTE_LENGTH);
  const quoted = `${start.replace(/^#{2,6} +(.*)/gm, "**$1**")}${more ? "\n\n…" : ""}`;
  return quoted.replace(/^/gm, "> ");
}

/** The answer when there is no model to write one: the best passage of each topic. */
export function writePassages(
  draft: Draft,
  found: Citable[],
  reason: "no_model" | "model_down",
  texts: Texts,
): void {
  const best = found
    .filter((item, index) => found.findIndex(({ title }) => title === item.title) === index)
    .slice(0, MOST_QUOTED);
  const numbered = draft.evidence.add(best);
  draft.showSources();
  draft.write(texts(`server.passages.${reason}.${best.length ? "found" : "nothing"}`));
  for (const { title, text, excerpt, number } of numbered) {
    const heading = title.replace(/[\\*_[\]`]/g, "\\$&").trim();
    draft.write(`\n\n**${heading}** [${number}]\n\n${quoteOf(excerpt ?? text)}`);
    draft.flush();
  }
}
