import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { oneOf } from "../index/one-of";
import type { Db } from "../index/sections";
import { straddlesWords } from "../text/words";

const TITLE_WEIGHT = 3;
/** A whole post can be the question. Its rarest words say what it is about. */
const MOST_TERMS = 24;
/** The engine's time goes by the matches that it passes, and far more by those that it scores. */
const MOST_PASSED = 10_000;
const MOST_SCORED = 1500;
const FEW_HITS = 5;
/** Counting a common term is slow, and its count hardly changes. */
const COMMON = 200;

export interface Term {
  text: string;
  /** How many sections have it, and what share of all sections that is. */
  count: number;
  share: number;
  /** Higher for rarer terms. One that the forum has never used counts as the rarest do. */
  weight: number;
}

export interface KeywordHit {
  id: number;
  sourceId: number;
  /** BM25, scaled so that a section of usual length with each term once scores 1. */
  score: number;
}

export interface KeywordFilter {
  shelves: number[];
  count: number;
}

export const weightOf = (terms: Term[]): number => terms.reduce((sum, it) => sum + it.weight, 0);

const anyOf = (terms: Term[]): string => terms.map(({ text }) => `"${text}"`).join(" OR ");

/** The first terms whose matches add up to no more than `most`, and at least `least` of them. */
function rarest(terms: Term[], most: number, least: number): Term[] {
  let matches = 0;
  return terms.filter((term, index) => (matches += term.count) <= most || index < least);
}

/** What a section needs to be scored: a rare term, or both of the next two. Undefined for any. */
function promising(terms: Term[]): string | undefined {
  const rare = rarest(terms, MOST_SCORED, 0);
  if (rare.length === terms.length || terms.length === 1) return undefined;
  const [next, another] = terms.slice(rare.length);
  const pair = next && another ? `("${next.text}" AND "${another.text}")` : "";
  return [anyOf(rare), pair].filter(Boolean).join(" OR ");
}

/** BM25 in SQLite's FTS5. Terms are letters and digits only, so none can act as an operator. */
export class KeywordSearch {
  readonly #counts = new LRUCache<string, number>({ max: 20_000, ttl: 10 * 60_000 });

  constructor(private readonly db: Db) {}

  async weigh(texts: string[]): Promise<{ terms: Term[]; sections: number }> {
    const { total } = await this.db
      .selectFrom("sections")
      .select((eb) => eb.fn.countAll<number>().as("total"))
      .executeTakeFirstOrThrow();
    const terms: Term[] = [];
    for (const text of texts) {
      const count = Math.min(total, await this.#count(text));
      const weight = Math.log((total + 2) / (Math.max(count, 1) + 0.5));
      terms.push({ text, count, share: count / (total || 1), weight });
    }
    const known = terms.flatMap(({ text, count }) => (count > 0 ? text : []));
    const isTelling = ({ text, count }: Term): boolean => count > 0 || !straddlesWords(text, known);
    return { terms: terms.filter(isTelling), sections: total };
  }

  /** A term that is given twice counts double. */
  async search(given: Term[], { shelves, count }: KeywordFilter): Promise<KeywordHit[]> {
    const terms = given
      .filter((term) => term.count > 0)
      .sort((a, b) => a.count - b.count)
      .slice(0, MOST_TERMS);
    if (terms.length === 0) return [];
    let used = rarest(terms, MOST_PASSED, 3);
    let hits = await this.#score(used, promising(used), { shelves, count });
    // Those may all be in sections that this audience cannot read.
    if (hits.length < FEW_HITS && (used.length < terms.length || promising(used))) {
      used = terms;
      hits = await this.#score(used, undefined, { shelves, count });
    }
    const whole = used.reduce((sum, { share }) => sum + engineWeight(share), 0);
    const knownShare = weightOf(given.filter((term) => term.count > 0)) / weightOf(given);
    return hits.map((hit) => ({ ...hit, score: (hit.score / whole) * knownShare }));
  }

  async #score(
    terms: Term[],
    needed: string | undefined,
    { shelves, count }: KeywordFilter,
  ): Promise<KeywordHit[]> {
    // Without the plus, the engine would run the whole search again for each of these rows.
    const hasNeeded = sql`and +section_words.rowid in
      (select rowid from section_words where section_words match ${needed})`;
    const { rows } = await sql<KeywordHit>`
      select sections.id, source_id as "sourceId", -bm25(section_words, ${TITLE_WEIGHT}, 1) as score
      from section_words cross join sections on sections.id = section_words.rowid
      where section_words match ${anyOf(terms)} ${needed ? hasNeeded : sql``}
        and shelf in ${oneOf(shelves)}
      order by score desc, sections.id limit ${count}`.execute(this.db);
    return rows;
  }

  async #count(text: string): Promise<number> {
    const known = this.#counts.get(text);
    if (known) return known;
    const { rows } = await sql<{ count: number }>`
      select count(*) as count from section_words where section_words match ${`"${text}"`}`.execute(
      this.db,
    );
    const count = rows[0]?.count ?? 0;
    if (count >= COMMON) this.#counts.set(text, count);
    return count;
  }
}

/** FTS5's own weight for a term in this share of the rows. */
function engineWeight(share: number): number {
  return Math.max(1e-6, Math.log((1 - share) / share));
}
