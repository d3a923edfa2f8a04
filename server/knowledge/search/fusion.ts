import type { KeywordHit } from "./keyword-search";
import type { Background, SectionCosines } from "./vector-search";

const env = (name: string, value: number): number => Number(process.env[name] ?? value);
/** A typical best match by keyword is worth about a third of a typical best match by meaning. */
const KEYWORD_WEIGHT = env("KW", 0.1);
/** How many of a section's chunks can add to its score, so that length alone cannot win. */
const CHUNKS_COUNTED = env("CC", 4);
const SOFTNESS = env("SO", 0.5);

export interface Candidate {
  sectionId: number;
  sourceId: number;
  score: number;
}

/** A soft maximum: the best chunk, and a little more for each other that comes close to it. */
function meaningScore(cosines: number[], { mean, spread }: Background): number {
  const scores = cosines.slice(0, CHUNKS_COUNTED).map((it) => (it - mean) / spread);
  const best = scores[0] ?? 0;
  const support = scores.reduce((sum, it) => sum + Math.exp((it - best) / SOFTNESS), 0);
  return best + SOFTNESS * Math.log(support);
}

/**
 * Adds the two kinds of score, each measured against a section picked at random. A rare word,
 * such as an error code, then wins by itself, and common ones only tip the balance.
 */
export function fuse(
  hits: KeywordHit[],
  meanings?: { sections: Map<number, SectionCosines>; background: Background },
): Candidate[] {
  const candidates = new Map<number, Candidate>();
  for (const [sectionId, { sourceId, cosines }] of meanings?.sections ?? []) {
    const score = meaningScore(cosines, meanings!.background);
    candidates.set(sectionId, { sectionId, sourceId, score });
  }
  const bestMeaning = Math.max(1, ...[...candidates.values()].map(({ score }) => score));
  for (const { id, sourceId, score } of hits) {
    // A section that is not embedded yet is taken to match by meaning as it does by keyword.
    const meaning = candidates.get(id)?.score ?? (bestMeaning * score) / hits[0]!.score;
    candidates.set(id, { sectionId: id, sourceId, score: meaning + KEYWORD_WEIGHT * score });
  }
  return [...candidates.values()].sort(byScore);
}

export const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;

/** Each source's best section. */
export function onePerSource<T extends { sourceId: number }>(ranked: T[]): T[] {
  const seen = new Set<number>();
  return ranked.filter(({ sourceId }) => !seen.has(sourceId) && seen.add(sourceId));
}
