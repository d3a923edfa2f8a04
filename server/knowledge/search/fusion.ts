import type { KeywordHit } from "../engines/search-engine";
import type { Background, SectionCosines } from "./vector-search";

// Scores are in standard deviations of the question's similarity to texts picked at random.
/** What the best match by keyword adds when many others match nearly as well. */
const KEYWORD_WEIGHT = 1.5;
/** What it adds besides when it stands alone, as the one post with an error code does. */
const LEAD_WEIGHT = 6;
const RUNNER_UP = 4;
/** How many of a section's chunks can add to its score, so that length alone cannot win. */
const CHUNKS_COUNTED = 20;
const SOFTNESS = 0.5;

export interface Candidate {
  sectionId: number;
  sourceId: number;
  score: number;
}

export interface Meanings {
  sections: Map<number, SectionCosines>;
  background: Background;
}

/** A soft maximum: the best chunk, and a little more for each other that comes close to it. */
function meaningScore(cosines: number[], { mean, spread }: Background): number {
  const scores = cosines.slice(0, CHUNKS_COUNTED).map((it) => (it - mean) / spread);
  const best = scores[0] ?? 0;
  const support = scores.reduce((sum, it) => sum + Math.exp((it - best) / SOFTNESS), 0);
  return best + SOFTNESS * Math.log(support);
}

/**
 * Meaning leads, and keywords count for as much as they are complete and decisive. The vectors
 * of the first `leading` hits have been looked for.
 */
export function fuse(hits: KeywordHit[], leading: number, meanings?: Meanings): Candidate[] {
  const candidates = new Map<number, Candidate>();
  for (const [sectionId, { sourceId, cosines }] of meanings?.sections ?? []) {
    const score = meaningScore(cosines, meanings!.background);
    candidates.set(sectionId, { sectionId, sourceId, score });
  }
  const bestMeaning = Math.max(1, ...[...candidates.values()].map(({ score }) => score));
  const best = hits[0]?.score ?? 1;
  const lead = 1 - (hits[RUNNER_UP]?.score ?? 0) / best;
  const weight = Math.min(1, best) * (KEYWORD_WEIGHT + LEAD_WEIGHT * lead ** 2);
  for (const [rank, { id, sourceId, score }] of hits.entries()) {
    if (rank >= leading && !candidates.has(id)) continue;
    // A section that is not embedded yet is taken to match by meaning as it does by keyword.
    const meaning = candidates.get(id)?.score ?? (bestMeaning * score) / best;
    candidates.set(id, { sectionId: id, sourceId, score: meaning + (weight * score) / best });
  }
  return [...candidates.values()].sort(byScore);
}

export const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;

/** Each source's best section. */
export function onePerSource<T extends { sourceId: number }>(ranked: T[]): T[] {
  const seen = new Set<number>();
  return ranked.filter(({ sourceId }) => !seen.has(sourceId) && seen.add(sourceId));
}
