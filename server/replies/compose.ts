import { excerptOf } from "../agent/evidence";
import { asPlainText } from "../answers/guard/audit";
import type { Answer } from "../answers/question";
import type { Problem } from "../../protocol/conversation";
import type { Texts } from "../texts";

/** Invisible. It marks where the answer ends, so that the rest is never replayed to the model. */
const FOOTER_MARK = "\u2063";

export function describeProblem({ message, retryAt }: Problem, texts: Texts): string {
  const time = retryAt && `${retryAt.slice(0, 16).replace("T", " ")} UTC`;
  return time ? `${message} ${texts("server.posted.retry_at", { time })}` : message;
}

function innerThoughts({ toolCalls }: Answer, texts: Texts): string {
  const calls = toolCalls.map(({ name = "", input = "", output = "" }) => {
    const [asked, got] = [input, output].map((text) => asPlainText(excerptOf(text, 300)));
    return `- **${asPlainText(name)}** ${asked} → ${got}`;
  });
  return `[details="${texts("server.posted.inner_thoughts")}"]\n${calls.join("\n")}\n[/details]`;
}

/** An answer as it is posted: its text, its sources, and the note that an AI wrote it. */
export function composeAnswer(
  answer: Answer,
  texts: Texts,
  { hint, thoughts }: { hint?: string; thoughts: boolean },
): string {
  if (answer.status === "blocked") return answer.text;
  const cited = answer.sources.filter((source) => source.cited);
  const listed = (cited.length > 0 ? cited : answer.sources).map(({ number, title, url }) => {
    const label = asPlainText(title);
    return `- \\[${number}\\] ${url ? `[${label}](<${url}>)` : label}`;
  });
  const heading = texts(`server.posted.${cited.length > 0 ? "sources" : "related"}`);
  const note = [texts(`server.posted.${answer.byModel ? "made_by_ai" : "made_by_search"}`), hint]
    .filter(Boolean)
    .join(" ");
  const footer = [
    answer.problem && describeProblem(answer.problem, texts),
    listed.length > 0 && `**${heading}**\n${listed.join("\n")}`,
    answer.text && `*${note}*`,
    thoughts && answer.toolCalls.length > 0 && innerThoughts(answer, texts),
  ].filter(Boolean);
  return `${answer.text}\n\n${FOOTER_MARK}${footer.join("\n\n")}`.trim();
}

/** A posted answer as the model should recall it. */
export function withoutFooter(text: string): string {
  const [answer = ""] = text.split(FOOTER_MARK);
  return answer.replace(/\[\[(\d+)\]\]\(<[^>]*>\)/g, "[$1]").trim();
}
