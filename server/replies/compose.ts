import { asPlainText } from "../answers/guard/audit";
import type { Answer } from "../answers/question";
import type { Problem } from "../../protocol/conversation";
import { type Locale, translate } from "../texts";

/** Invisible. It marks where the answer ends, so that the rest is never replayed to the model. */
const FOOTER_MARK = "\u2063";
const FENCE = /^\s*(`{3,}|~{3,})/;

export function describeProblem({ message, retryAt }: Problem, locale: Locale): string {
  const time = retryAt && `${retryAt.slice(0, 16).replace("T", " ")} UTC`;
  return time ? `${message} ${translate(locale, "server.posted.retry_at", { time })}` : message;
}

/** An answer as it is posted: its text, its sources, and the note that an AI wrote it. */
export function composeAnswer(answer: Answer, locale: Locale, hint?: string): string {
  const cited = answer.sources.filter((source) => source.cited);
  const listed = (cited.length > 0 ? cited : answer.sources).map(({ number, title, url }) => {
    const label = asPlainText(title);
    return `- \\[${number}\\] ${url ? `[${label}](<${url}>)` : label}`;
  });
  const heading = translate(locale, `server.posted.${cited.length > 0 ? "sources" : "related"}`);
  const note = [translate(locale, "server.posted.made_by_ai"), hint].filter(Boolean).join(" ");
  const footer = [
    answer.problem && describeProblem(answer.problem, locale),
    listed.length > 0 && `**${heading}**\n${listed.join("\n")}`,
    answer.text && `*${note}*`,
  ].filter(Boolean);
  return `${answer.text}\n\n${footer.join("\n\n").replace(/(?=\n|$)/, FOOTER_MARK)}`.trim();
}

/** A posted answer as the model should recall it. */
export function withoutFooter(text: string): string {
  const mark = text.indexOf(FOOTER_MARK);
  const answer = mark < 0 ? text : text.slice(0, text.lastIndexOf("\n", mark) + 1);
  return answer.replace(/\[\[(\d+)\]\]\(<[^>]*>\)/g, "[$1]").trim();
}

/** The last good place to end a part: a paragraph, a line, a sentence or a word, in that order. */
function cutPoint(text: string, room: number): number {
  const head = text.slice(0, room);
  const ends = [/\n\n/g, /\n/g, /[.!?] |[。！？]/g, / (?![^[]*\]\()/g].map((pattern) => {
    const last = [...head.matchAll(pattern)].at(-1);
    return last ? last.index + last[0].length : 0;
  });
  return ends.find((end) => end > room / 2) ?? head.replace(/[\ud800-\udbff]$/, "").length;
}

/** Parts within a length limit. A code block that spans a cut is closed and opened again. */
export function splitMessage(text: string, maxLength: number): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > maxLength) {
    const cut = cutPoint(rest, maxLength - 40);
    const head = rest.slice(0, cut).replace(/\n+$/, "");
    let opening: string | undefined;
    for (const line of head.split("\n")) {
      const fence = FENCE.exec(line)?.[1];
      if (fence && !opening) opening = line.trim().slice(0, 30);
      else if (fence && line.trim() === fence && fence.startsWith(fenceOf(opening)))
        opening = undefined;
    }
    parts.push(opening ? `${head}\n${fenceOf(opening)}` : head.trimEnd());
    rest = opening ? `${opening}\n${rest.slice(cut)}` : rest.slice(cut).replace(/^\n+/, "");
  }
  return [...parts, rest].filter((part) => part.trim() !== "");
}

function fenceOf(opening = ""): string {
  return FENCE.exec(opening)?.[1] ?? "";
}
