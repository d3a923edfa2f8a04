import type { Selectable } from "kysely";
import type { ProblemCode, Source } from "../../../protocol/conversation";
import { excerptOf } from "../../agent/evidence";
import type { Answer } from "../../answers/question";
import type { Tables } from "../../store/store";
import type { Case } from "./ground";

export interface Result {
  /** The line in the file, or the topic. */
  number: number;
  question: string;
  /** `stale` when a recording does not fit it. */
  outcome: "pass" | "fail" | "skip" | "silent" | "stale";
  reasons: string[];
  problem?: ProblemCode;
  answerId?: string;
  answer?: string;
  tools: string[];
  sources: Pick<Source, "title" | "url" | "cited">[];
  ms: number;
  tokens: number;
  /** Null when a model has no known price. */
  dollars: number | null;
}

export interface Run {
  model?: string;
  replayed: boolean;
  results: Result[];
  /** Why it ended early, and the answer that it had begun to pay for. */
  ended?: string;
  unfinished?: Result;
}

type Count = "questions" | "passed" | "failed" | "skipped" | "silent" | "stale";

export interface Report extends Omit<Run, "unfinished"> {
  solved: boolean;
  totals: Record<Count | "found" | "cited", number> & Pick<Result, "tokens" | "dollars">;
}

interface Facts {
  answerId: string;
  answer: Answer;
  calls: Selectable<Tables["model_calls"]>[];
  ms: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const sumIfKnown = (values: (number | null)[], unit = 1): number | null =>
  values.includes(null) ? null : Number((sum(values.map(Number)) * unit).toFixed(6));

export function resultOf(
  { number, label }: Case,
  outcome: Result["outcome"],
  reasons: string[],
  { answerId, answer, calls = [], ms = 0 }: Partial<Facts> = {},
): Result {
  return {
    number,
    question: label,
    outcome,
    reasons,
    problem: answer?.problem?.code,
    answerId,
    answer: answer?.text,
    tools: answer?.toolCalls.flatMap(({ name }) => name ?? []) ?? [],
    sources: answer?.sources.map(({ title, url, cited }) => ({ title, url, cited })) ?? [],
    ms,
    tokens: sum(calls.map((call) => call.input_tokens + call.output_tokens)),
    dollars: sumIfKnown(
      calls.map((call) => call.micro_dollars),
      1e-6,
    ),
  };
}

export function reportOf({ unfinished, ...run }: Run, solved: boolean): Report {
  const { results } = run;
  const paid = unfinished ? [...results, unfinished] : results;
  const count = (outcome: Result["outcome"]): number =>
    results.filter((result) => result.outcome === outcome).length;
  const totals = {
    questions: results.length,
    passed: count("pass"),
    failed: count("fail"),
    skipped: count("skip"),
    silent: count("silent"),
    stale: count("stale"),
    found: results.filter(({ sources }) => sources.length > 0).length,
    cited: results.filter(({ sources }) => sources.some(({ cited }) => cited)).length,
    tokens: sum(paid.map(({ tokens }) => tokens)),
    dollars: sumIfKnown(paid.map(({ dollars }) => dollars)),
  };
  return { solved, totals, ...run };
}

const money = (dollars: number | null): string =>
  dollars === null ? "no price" : `$${dollars.toFixed(4)}`;
const whole = (value: number): string => value.toLocaleString("en");

const row = (number: string, outcome: string, figures: string[], text: string): string =>
  `${number.padStart(7)}  ${outcome.padEnd(6)}${figures.map((it) => it.padStart(9)).join("")}  ${text}\n`;

export const headingOf = (solved: boolean): string =>
  row(solved ? "Topic" : "Line", "Result", ["Seconds", "Tokens", "Cost"], "Question");

export function formatResult(result: Result, solved: boolean): string {
  const { number, outcome, question, reasons, answer, ms, tokens, dollars } = result;
  const figures =
    answer === undefined ? ["", "", ""] : [(ms / 1000).toFixed(1), whole(tokens), money(dollars)];
  // Nothing judges a reply to a solved topic, so it is not said to pass.
  const word = solved && outcome === "pass" ? "reply" : outcome;
  const shown = ["fail", "stale"].includes(word) ? word.toUpperCase() : word;
  const said = outcome === "fail" && answer ? [`Answer: ${excerptOf(answer, 160)}`] : [];
  const details = [...reasons, ...said].map((text) => `${" ".repeat(9)}${text}\n`);
  return row(String(number), shown, figures, excerptOf(question, 55)) + details.join("");
}

export function formatTotals({ totals, solved, model, replayed }: Report): string {
  const { questions, passed, failed, skipped, silent, stale, tokens, dollars } = totals;
  const share = (part: number): string => `${part} (${Math.round((100 * part) / questions || 0)}%)`;
  const counts = solved
    ? `Of ${questions} solved topics, ${share(totals.found)} found a source, ${share(totals.cited)} cited one, ${share(silent)} stayed silent and ${failed} failed.`
    : `Of ${questions} questions, ${passed} passed, ${failed} failed and ${skipped} were skipped.`;
  const cost =
    dollars === null
      ? `${model} used ${whole(tokens)} tokens. Give its price in budget.prices to see the cost.`
      : `${model} used ${whole(tokens)} tokens, which cost ${money(dollars)}.`;
  const spent = replayed
    ? "It was a replay, which costs nothing."
    : model
      ? cost
      : "No model is set up, so the answers only quote what was found.";
  return `\n${counts}${stale > 0 ? ` ${stale} did not fit the recording.` : ""}\n${spent}\n`;
}
