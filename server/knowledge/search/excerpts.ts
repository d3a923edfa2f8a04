import { chunksIn, hashOf, type Section, type StoredEntry, textToEmbed } from "../index/sections";

import { BOOST, type Boosts, hasFavouredAuthor } from "./boosts";
import { cosine } from "./cosine";
import { type Term, weightOf } from "./keyword-search";

const EXCERPTS_PER_SOURCE = 3;

export interface Excerpt {
  entry: Omit<StoredEntry, "chunks">;
  text: string;
}

export interface Probe {
  terms: Term[];
  /** Those of them that a text has. */
  termsIn: (text: string) => Set<string>;
  /** The question's vector, and the section's by their texts' hashes. */
  meaning?: { query: Float32Array; byHash: Map<string, Int8Array> };
  boosts: Boosts;
}

export interface Match extends Excerpt {
  /** The question's terms that are in the excerpt or its title. */
  found: Set<string>;
  inTitle: Set<string>;
  /** Of its nearest chunk. */
  cosine?: number;
  score: number;
}

/** The part of an entry that best answers the question: one chunk, with a neighbour. */
export function bestPartOf(stored: StoredEntry, title: string, probe: Probe): Match {
  const { terms, termsIn, meaning, boosts } = probe;

  const chunks = chunksIn(stored).map(({ markdown, plain }) => {
    const found = termsIn(plain);
    const vector = meaning?.byHash.get(hashOf(textToEmbed(title, plain)));
    const nearness = meaning && vector && cosine(meaning.query, vector);
    const share = weightOf(terms.filter(({ text }) => found.has(text))) / (weightOf(terms) || 1);
    return { markdown, found, nearness, score: (nearness ?? 0) + share / 3 };
  });
  const best = chunks.reduce((a, b) => (b.score > a.score ? b : a));
  const first = Math.max(0, Math.min(chunks.indexOf(best), chunks.length - 2));
  const shown = chunks.slice(first, first + 2);
  const cosines = chunks.flatMap(({ nearness }) => nearness ?? []);
  const inTitle = termsIn(title);
  return {
    entry: stored,
    text: shown
      .map(({ markdown }) => markdown)
      .join("")
      .trim(),
    inTitle,
    found: new Set([...inTitle, ...shown.flatMap(({ found }) => [...found])]),
    cosine: cosines.length > 0 ? Math.max(...cosines) : undefined,
    score: best.score * (hasFavouredAuthor(stored, boosts) ? BOOST : 1),
  };
}

/** Best first. */
export function matchesIn({ entries, title }: Section, probe: Probe): Match[] {
  return entries.map((entry) => bestPartOf(entry, title, probe)).sort((a, b) => b.score - a.score);
}

/** The best match, then the topic's question and accepted answer, then the next best. */
export function excerptsOf(matches: Match[], companions: Match[]): Excerpt[] {
  const ordered = [...matches.slice(0, 1), ...companions, ...matches.slice(1)];
  const distinct = new Map(ordered.map((match) => [match.entry.id, match]));
  const worthShowing = [...distinct.values()].filter(
    ({ entry, text, score }, index) => text !== "" && (index === 0 || entry.id > 0 || score > 0),
  );
  return worthShowing.slice(0, EXCERPTS_PER_SOURCE).map(({ entry, text }) => ({ entry, text }));
}
