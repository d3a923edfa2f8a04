import { questionTerms } from "../text/words";
import type { Match } from "./excerpts";
import { type Term, weightOf } from "./keyword-search";
import type { Background } from "./vector-search";

// The more a forum holds, the better its best match for any question at all, so the bars rise.
// A small one lacks many everyday words, so a word in a title counts several times over.
const SMALL_FORUM = { sections: 50, words: 0.4, title: 3, meaning: 0.33 };
const LARGE_FORUM = { sections: 5000, words: 0.66, title: 1, meaning: 0.45 };

const PHRASE_TERMS = 3;
const SENTENCE_TERMS = 8;
/** Against the embedding model's verdict, words must clear their bar by this much. */
const OVERRULING = 1.4;

export interface Yardstick {
  terms: Term[];
  /** How many the index holds. */
  sections: number;
  background?: Background;
}

function forSize(kind: keyof typeof SMALL_FORUM, sections: number): number {
  const size =
    Math.log(sections / SMALL_FORUM.sections) /
    Math.log(LARGE_FORUM.sections / SMALL_FORUM.sections);
  return (
    SMALL_FORUM[kind] + Math.min(1, Math.max(0, size)) * (LARGE_FORUM[kind] - SMALL_FORUM[kind])
  );
}

/** A longer question has more words that no answer repeats, but a whole post also more by chance. */
function lengthAllowance(terms: number): number {
  const sentence = Math.min(terms, SENTENCE_TERMS);
  return Math.max(1, sentence / PHRASE_TERMS) ** 0.7 * Math.max(1, terms / SENTENCE_TERMS) ** 0.3;
}

/** How much of the question's wording is there, from 0 to about 1. Rare words count most. */
function coverage({ found, inTitle }: Match, { terms, sections }: Yardstick): number {
  const stress =
    (forSize("title", sections) - 1) * weightOf(terms.filter(({ text }) => inTitle.has(text)));
  const share =
    (weightOf(terms.filter(({ text }) => found.has(text))) + stress) /
    (weightOf(terms) + stress || 1);
  return share * lengthAllowance(terms.length);
}

/** Some models put even unrelated texts at a cosine of 0.7, so it is counted from that floor. */
function closeness(cosine: number, { mean, spread }: Background): number {
  const floor = Math.max(0, mean - 2 * spread);
  return (cosine - floor) / (1 - floor);
}

/** A question that holds a source's whole title is about it, whatever else it says. */
export function namesTitle(terms: Term[], title: string): boolean {
  const titleTerms = questionTerms(title);
  const named = terms.filter(({ text }) => titleTerms.includes(text));
  // One word, as in "I have a problem", is a subject only if it is much of the question.
  const isTelling = named.length > 1 || weightOf(named) >= weightOf(terms) / 3;
  return named.length > 0 && named.length === titleTerms.length && isTelling;
}

/** One or more when the match is worth answering from. */
export function fitOf(match: Match, yardstick: Yardstick): number {
  const { sections, background } = yardstick;
  const { cosine } = match;
  const words = coverage(match, yardstick) / forSize("words", sections);
  if (!background || cosine === undefined) return words;
  const meaning = closeness(cosine, background) / forSize("meaning", sections);
  return Math.max(meaning, (meaning + words) / 2, words / OVERRULING);
}
