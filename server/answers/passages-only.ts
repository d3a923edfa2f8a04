import { type Citable, excerptOf } from "../agent/evidence";
import { type Locale, translate } from "../texts";
import type { Draft } from "./draft";

const MOST_QUOTED = 4;
const QUOTE_LENGTH = 420;

/** The answer when there is no model to write one: the best passage of each topic. */
export function writePassages(
  draft: Draft,
  found: Citable[],
  reason: "no_model" | "model_down",
  locale: Locale,
): void {
  const best = found
    .filter((item, index) => found.findIndex(({ title }) => title === item.title) === index)
    .slice(0, MOST_QUOTED);
  const quotes = draft.evidence.add(best).map(({ title, text, excerpt, number }) => {
    const heading = title.replace(/[\\*_[\]`]/g, "\\$&").trim();
    return `**${heading}** [${number}]\n\n> ${excerptOf(excerpt ?? text, QUOTE_LENGTH)}`;
  });
  const outcome = quotes.length > 0 ? "found" : "nothing";
  draft.showSources();
  draft.write([translate(locale, `server.passages.${reason}.${outcome}`), ...quotes].join("\n\n"));
}
