import { type Match, weightOf } from "./excerpts";
import type { Term } from "./keyword-search";
import type { Background } from "./vector-search";

const env = (name: string, value: number): number => Number(process.env[name] ?? value);
const ENOUGH_WORDS = env("EW", 0.5);
const ENOUGH_MEANING = env("EM", 0.42);
/** A longer question has more words that no answer repeats. */
const PLAIN_QUESTION_TERMS = env("PQ", 4);

/** How much of the question's wording is there, from 0 to about 1. Rare words count most. */
export function coverage(terms: Term[], found: Set<string>): number {
  const share = weightOf(terms.filter(({ text }) => found.has(text))) / (weightOf(terms) || 1);
  return share * Math.sqrt(Math.max(1, terms.length / PLAIN_QUESTION_TERMS));
}

/** Some models put even unrelated texts at a cosine of 0.7, so it is counted from that floor. */
function closeness(cosine: number, { mean, spread }: Background): number {
  const floor = Math.max(0, mean - 2 * spread);
  return (cosine - floor) / (1 - floor);
}

/** One or more when the match is worth answering from. */
export function fitOf(match: Match, terms: Term[], background?: Background): number {
  const words = coverage(terms, match.found) / ENOUGH_WORDS;
  if (!background || match.cosine === undefined) return words;
  const meaning = closeness(match.cosine, background) / ENOUGH_MEANING;
  return Math.max(meaning, (meaning + words) / 2);
}
