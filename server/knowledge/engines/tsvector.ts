import { type RawBuilder, sql } from "kysely";
import type { Db } from "../index/sections";
import { Tally } from "../search/tally";
import {
  type KeywordHit,
  type SectionWords,
  TITLE_WEIGHT,
  type WordMatcher,
  type WordQuery,
} from "./search-engine";

/** BM25's two parameters, as FTS5 has them. */
const [K1, B] = [1.2, 0.75];
/** A tsvector holds under 1 MB, and each term takes up to 5 bytes besides its text. */
const MOST_BYTES = 1_000_000;
const BYTES_PER_TERM = 5;

/** From this many sections up, an estimate is as good as a count, which has to visit each. */
const COMMON = 500;

const anyOf = (lists: string[][]): RawBuilder<unknown> =>
  sql`${lists.map((terms) => terms.map((term) => `'${term}'`).join(" & ")).join(" | ")}::tsquery`;

/** Each term has one position, which stands for how often it occurs. */
function tsvectorOf({ title, body }: SectionWords): string {
  const counts = new Map<string, number>();
  for (const term of title) counts.set(term, (counts.get(term) ?? 0) + TITLE_WEIGHT);
  for (const term of body) counts.set(term, (counts.get(term) ?? 0) + 1);
  let bytes = 0;
  return [...counts]
    .filter(([term]) => (bytes += Buffer.byteLength(term) + BYTES_PER_TERM) < MOST_BYTES)
    .map(([term, count]) => `'${term}':${count}`)
    .join(" ");
}

export async function addTsvectors(db: Db, sections: SectionWords[]): Promise<void> {
  await sql`insert into section_words (rowid, source_id, shelf, length, words) select * from unnest(
    ${sections.map(({ id }) => id)}::bigint[],
    ${sections.map(({ sourceId }) => sourceId)}::bigint[],
    ${sections.map(({ shelf }) => shelf)}::bigint[],
    ${sections.map(({ title, body }) => title.length + body.length)}::integer[],
    ${sections.map(tsvectorOf)}::tsvector[]
  )`.execute(db);
}

interface Totals {
  count: number;
  usualLength: number | null;
  /** Of the commonest terms, the share of sections that have each, as PostgreSQL last sampled it. */
  shares: Map<string, number>;
}

async function totalsOf(db: Db): Promise<Totals> {
  const totals = await sql<Omit<Totals, "shares">>`
    select count(*), avg(length) as "usualLength" from section_words`.execute(db);
  const { count, usualLength } = totals.rows[0]!;
  // A sample from before the index grew or shrank by a tenth no longer speaks for it.
  const { rows } = await sql<{ term: string; share: number }>`
    select term, share from pg_stats,
      unnest(most_common_elems::text::text[], most_common_elem_freqs) as common (term, share)
    where (schemaname, tablename, attname) = (current_schema, 'section_words', 'words')
      and term is not null
      and (select reltuples from pg_class where oid = 'section_words'::regclass)
        between ${count * 0.9} and ${count * 1.1}`.execute(db);
  return { count, usualLength, shares: new Map(rows.map(({ term, share }) => [term, share])) };
}

/** PostgreSQL's own ranking ignores how rare a term is, so its matches are scored by BM25 here. */
export class TsvectorMatcher implements WordMatcher {
  readonly #totals = new Tally(() => totalsOf(this.db));

  constructor(private readonly db: Db) {}

  async count(term: string): Promise<number> {
    const { count: total, shares } = await this.#totals.read();
    const estimate = Math.round(total * (shares.get(term) ?? 0));
    if (estimate >= COMMON) return estimate;
    const { rows } = await sql<{ count: number }>`
      select count(*) from section_words where words @@ ${anyOf([[term]])}`.execute(this.db);
    return rows[0]!.count;
  }

  async score({ terms, needed, shelves, count }: WordQuery): Promise<KeywordHit[]> {
    const { count: total, usualLength } = await this.#totals.read();
    const weights = new Map<string, number>();
    for (const { text, count: having } of terms) {
      const rarity = Math.log((Math.max(0, total - having) + 0.5) / (having + 0.5));
      weights.set(text, (weights.get(text) ?? 0) + Math.max(1e-6, rarity));
    }
    const texts = [...weights.keys()];
    const perLength = (K1 * B) / (usualLength || 1);
    // Marking the terms and filtering by that mark finds them without reading out all the others.
    const { rows } = await sql<KeywordHit>`
      select rowid as id, source_id as "sourceId", (
        select sum(
          (${[...weights.values()]}::float8[])[array_position(${texts}::text[], lexeme)]
          * positions[1] * ${K1 + 1}::float8
          / (positions[1] + ${K1 * (1 - B)}::float8 + length * ${perLength}::float8))
        from unnest(ts_filter(setweight(words, 'A', ${texts}::text[]), '{a}'))
      ) as score
      from section_words
      where words @@ ${anyOf(needed ?? texts.map((text) => [text]))} and shelf = any(${shelves})
      order by score desc, id limit ${count}`.execute(this.db);
    return rows;
  }
}
