import type { KeywordHit, WordMatcher } from "../engines/search-engine";
import type { Db } from "../index/sections";
import { straddlesWords } from "../text/words";
import { Tally } from "./tally";

/** A whole post can be the question. Its rarest words say what it is about. */
const MOST_TERMS = 24;
/** The engine's time goes by the matches that it passes, and far more by those that it scores. */
const MOST_PASSED = 10_000;
const MOST_SCORED = 1500;
const FEW_HITS = 5;

export interface Term {
  text: string;
  /** How many sections have it, and what share of all sections that is. */
  count: number;
  share: number;
  /** Higher for rarer terms. One that the forum has never used counts as the rarest do. */
  weight: number;
}

export interface KeywordFilter {
  shelves: number[];
  count: number;
}

export const weightOf = (terms: Term[]): number => terms.reduce((sum, it) => sum + it.weight, 0);

/** The first terms whose matches add up to no more than `most`, and at least `least` of them. */
function rarest(terms: Term[], most: number, least: number): Term[] {
  let matches = 0;
  return terms.filter((term, index) => (matches += term.count) <= most || index < least);
}

/** What a section needs to be scored: a rare term, or both of the next two. Undefined for any. */
function promising(terms: Term[]): string[][] | undefined {
  const rare = rarest(terms, MOST_SCORED, 0);
  if (rare.length === terms.length || terms.length === 1) return undefined;
  const pair = terms.slice(rare.length, rare.length + 2).map(({ text }) => text);
  return [...rare.map(({ text }) => [text]), ...(pair.length === 2 ? [pair] : [])];
}

/** About BM25's weight for a term in this share of the sections. */
const bm25Weight = (share: number): number => Math.max(1e-6, Math.log((1 - share) / share));

/** Picks the terms that are worth searching for, and has the database's engine score them. */
export class KeywordSearch {
  readonly #counts = new Tally(async (term) => ({ count: await this.matcher.count(term) }), {
    max: 20_000,
    ttl: 10 * 60_000,
  });
  readonly #sections = new Tally(() =>
    this.db
      .selectFrom("sections")
      .select((eb) => eb.fn.countAll<number>().as("count"))
      .executeTakeFirstOrThrow(),
  );

  constructor(
    private readonly db: Db,
    private readonly matcher: WordMatcher,
  ) {}

  async weigh(texts: string[]): Promise<{ terms: Term[]; sections: number }> {
    const { count: total } = await this.#sections.read();
    const terms: Term[] = [];
    for (const text of texts) {
      const count = Math.min(total, (await this.#counts.read(text)).count);
      const weight = Math.log((total + 2) / (Math.max(count, 1) + 0.5));
      terms.push({ text, count, share: count / (total || 1), weight });
    }
    const known = terms.flatMap(({ text, count }) => (count > 0 ? text : []));
    const isTelling = ({ text, count }: Term): boolean => count > 0 || !straddlesWords(text, known);
    return { terms: terms.filter(isTelling), sections: total };
  }

  /**
   * Scores are scaled so that a section of usual length with each term once has 1. A term that is
   * given twice counts double.
   */
  async search(given: Term[], filter: KeywordFilter): Promise<KeywordHit[]> {
    const terms = given
      .filter((term) => term.count > 0)
      .sort((a, b) => a.count - b.count)
      .slice(0, MOST_TERMS);
    if (terms.length === 0) return [];
    let used = rarest(terms, MOST_PASSED, 3);
    let hits = await this.matcher.score({ terms: used, needed: promising(used), ...filter });
    // Those may all be in sections that this audience cannot read.
    if (hits.length < FEW_HITS && (used.length < terms.length || promising(used))) {
      used = terms;
      hits = await this.matcher.score({ terms, ...filter });
    }
    const whole = used.reduce((sum, { share }) => sum + bm25Weight(share), 0);
    const knownShare = weightOf(given.filter((term) => term.count > 0)) / weightOf(given);
    return hits.map((hit) => ({ ...hit, score: (hit.score / whole) * knownShare }));
  }
}
