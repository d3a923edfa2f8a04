import { sql } from "kysely";
import { inBatches } from "../index/in-batches";
import { oneOf } from "../index/one-of";
import type { Db } from "../index/sections";
import {
  type KeywordHit,
  type SectionWords,
  TITLE_WEIGHT,
  type WordMatcher,
  type WordQuery,
} from "./search-engine";

const anyOf = (lists: string[][]): string =>
  lists.map((terms) => `(${terms.map((term) => `"${term}"`).join(" AND ")})`).join(" OR ");

export async function addFts5Words(db: Db, sections: SectionWords[]): Promise<void> {
  const rows = sections.map(({ id, title, body }) => ({
    rowid: id,
    title: title.join(" "),
    body: body.join(" "),
  }));
  await inBatches(rows, (values) => db.insertInto("section_words").values(values));
}

/** SQLite has BM25 built in, and works out the terms' weights by itself. */
export class Fts5Matcher implements WordMatcher {
  constructor(private readonly db: Db) {}

  async count(term: string): Promise<number> {
    const { rows } = await sql<{ count: number }>`
      select count(*) as count from section_words
      where section_words match ${anyOf([[term]])}`.execute(this.db);
    return rows[0]!.count;
  }

  async score({ terms, needed, shelves, count }: WordQuery): Promise<KeywordHit[]> {
    // Without the plus, the engine would run the whole search again for each of these rows.
    const hasNeeded = needed
      ? sql`and +section_words.rowid in
          (select rowid from section_words where section_words match ${anyOf(needed)})`
      : sql``;
    const { rows } = await sql<KeywordHit>`
      select sections.id, source_id as "sourceId", -bm25(section_words, ${TITLE_WEIGHT}, 1) as score
      from section_words cross join sections on sections.id = section_words.rowid
      where section_words match ${anyOf(terms.map(({ text }) => [text]))} ${hasNeeded}
        and shelf in ${oneOf(shelves)}
      order by score desc, sections.id limit ${count}`.execute(this.db);
    return rows;
  }
}
