import { sql } from "kysely";
import { LRUCache } from "lru-cache";
import { oneOf } from "../index/one-of";
import type { Db } from "../index/sections";

const TITLE_WEIGHT = 3;
/** A whole post can be the question. Its rarest words say what it is about. */
const MOST_TERMS = 24;
/** Scoring costs by the match, so only this many sections, those with the rarest terms, are scored. */
const MOST_SCORED = 3000;
/** Counting a common term is slow, and its count hardly changes. */
const COMMON = 200;

export interface Term {
  text: string;
  /** How many sections have it, and what share of all sections that is. */
  count: number;
  share: number;
  /** Higher for rarer terms, and highest for one that the forum has never used. */
  weight: number;
}

export interface KeywordHit {
  id: number;
  sourceId: number;
  /** BM25, in multiples of what a section picked at random would score. */
  score: number;
}

export interface KeywordFilter {
  shelves: number[];
  count: number;
}

const anyOf = (terms: Term[]): string => terms.map(({ text }) => `"${text}"`).join(" OR ");

/** BM25 in SQLite's FTS5. Terms are letters and digits only, so none can act as an operator. */
export class KeywordSearch {
  readonly #counts = new LRUCache<string, number>({ max: 20_000, ttl: 10 * 60_000 });

  constructor(private readonly db: Db) {}

  async weigh(texts: string[]): Promise<Term[]> {
    const { total } = await this.db
      .selectFrom("sections")
      .select((eb) => eb.fn.countAll<number>().as("total"))
      .executeTakeFirstOrThrow();
    const terms: Term[] = [];
    for (const text of texts) {
      const count = Math.min(total, await this.#count(text));
      const weight = Math.log(1 + (total - count + 1) / (Math.max(count, 1) + 0.5));
      terms.push({ text, count, share: count / (total || 1), weight });
    }
    return terms;
  }

  /** A term that is given twice counts double. */
  async search(given: Term[], { shelves, count }: KeywordFilter): Promise<KeywordHit[]> {
    const terms = given
      .filter((term) => term.count > 0)
      .sort((a, b) => a.count - b.count)
      .slice(0, MOST_TERMS);
    if (terms.length === 0) return [];
    let matches = 0;
    const rare = terms.filter(
      (term, index) => (matches += term.count) <= MOST_SCORED || index === 0,
    );
    let hits = await this.#score(terms, rare, shelves, count);
    // The rare terms may all be in sections that this audience cannot read.
    if (hits.length < count && rare.length < terms.length)
      hits = await this.#score(terms, terms, shelves, count);
    const usual = Math.hypot(...terms.map(({ share }) => engineWeight(share) * Math.sqrt(share)));
    return hits.map((hit) => ({ ...hit, score: hit.score / usual }));
  }

  async #score(
    terms: Term[],
    needed: Term[],
    shelves: number[],
    count: number,
  ): Promise<KeywordHit[]> {
    // Without the plus, the engine would run the whole search again for each of these rows.
    const hasNeeded = sql`and +section_words.rowid in
      (select rowid from section_words where section_words match ${anyOf(needed)})`;
    const { rows } = await sql<KeywordHit>`
      select sections.id, source_id as "sourceId", -bm25(section_words, ${TITLE_WEIGHT}, 1) as score
      from section_words cross join sections on sections.id = section_words.rowid
      where section_words match ${anyOf(terms)} ${needed.length < terms.length ? hasNeeded : sql``}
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
