import type { Source } from "../../../protocol/conversation";
import type { Answer } from "../../answers/question";
import type { Passage } from "../../knowledge/passage";
import type { QuestionRow } from "./questions-file";

/** As a spreadsheet may have formatted it. */
const TOPIC_NUMBER = /^#?(\d+(?:[., ]\d{3})*)(?:[.,]00?)?$/;
const TOPIC_LINK = /\/t\/(?:[^/]*[^/\d][^/]*\/)?(\d+)/;

const folded = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[*`\\]/g, "")
    .replace(/\s+/g, " ");

/** Whatever the case and emphasis. A number is not found inside a longer one, or in a citation. */
function says(text: string, phrase: string): boolean {
  const wanted = folded(phrase);
  const before = /^\d/.test(wanted) ? String.raw`(?<!\d|\d[.,])` : "";
  const after = /\d$/.test(wanted) ? String.raw`(?![.,]?0*[1-9]|(?<!\.\d+)0)` : "";
  const literal = wanted.replace(/[$()+.?[\]^{|}]/g, "\\$&");
  return new RegExp(before + literal + after).test(folded(text).replace(/\[\d{1,2}\]/g, ""));
}

function sourceFault(expected: string, sources: Source[], found: Passage[]): string[] {
  const number = TOPIC_NUMBER.exec(folded(expected))?.[1]?.replace(/\D/g, "");
  const topic = number ?? TOPIC_LINK.exec(expected)?.[1];
  const matching = sources.filter(({ title, url }) => {
    const origin = found.find((passage) => passage.url === url)?.origin;
    const own = origin?.kind === "post" ? String(origin.topicId) : TOPIC_LINK.exec(url)?.[1];
    return url === expected || (topic ? topic === own : says(`${title} ${url}`, expected));
  });
  if (matching.some(({ cited }) => cited)) return [];
  return [`The source "${expected}" was ${matching[0] ? "found, but not cited" : "not found"}.`];
}

function toolFaults(expected: string[] | undefined, { toolCalls }: Answer): string[] {
  if (expected?.length === 0) return toolCalls.map(({ name }) => `It called ${name}.`);
  return (expected ?? []).flatMap((name) => {
    const calls = toolCalls.filter((call) => call.name === name);
    if (calls.some((call) => call.output !== undefined && !call.failed)) return [];
    return calls[0]
      ? `${name} failed: ${calls[0].output ?? "no result"}`
      : `It did not call ${name}.`;
  });
}

export function unmet(row: QuestionRow, answer: Answer, found: Passage[]): string[] {
  const unsaid = row.phrases.filter((phrase) => !says(answer.text, phrase));
  return [
    ...toolFaults(row.tools, answer),
    ...row.sources.flatMap((source) => sourceFault(source, answer.sources, found)),
    ...unsaid.map((phrase) => `It does not say "${phrase}".`),
  ];
}
