import { type RawBuilder, sql } from "kysely";
import type { Db } from "../index/sections";
import { Tally } from "../search/tally";
import { fixedCode } from "./fixed-code";
import type { EmbeddedSection, Neighbours } from "./search-engine";

/** Codes order sections only roughly, so more are handed on than are asked for. */
const SURPLUS = 1.6;
/** Near chunks often share a section, so the graph is asked for several for each that is wanted. */
const CHUNKS_PER_SECTION = 4;
/** Walking the graph takes as long as scanning this many codes, and longer the fewer may be read. */
const WALK_COST = 5000;

/** Unchanged codes are left alone, since the graph is slow to add to and slower to clean. */
export async function indexCodes(db: Db, sections: EmbeddedSection[]): Promise<void> {
  const ids = sections.map(({ id }) => id);
  const rows = sections.flatMap(({ id, shelf, model, vectors }) =>
    vectors
      .filter((it) => it.some(Boolean))
      .map((it) => ({ id, shelf, model, code: fixedCode(it) })),
  );
  await sql`
    with wanted as (select * from unnest(
      ${rows.map(({ id }) => id)}::bigint[], ${rows.map(({ shelf }) => shelf)}::bigint[],
      ${rows.map(({ model }) => model)}::text[], ${rows.map(({ code }) => code)}::bit(2048)[]
    ) as wanted (section_id, shelf, model, code)),
    outdated as (
      delete from section_codes had where section_id = any(${ids}) and not exists (
        select from wanted where (section_id, shelf, model, code) = (had.section_id, had.shelf, had.model, had.code)
      )
    )
    insert into section_codes (section_id, shelf, model, code)
    select * from wanted except
    select section_id, shelf, model, code from section_codes where section_id = any(${ids})
  `.execute(db);
}

/** Inside a transaction that fills an empty index: building the graph at the end is much faster. */
export async function withGraphBuiltLast(db: Db, fill: () => Promise<void>): Promise<void> {
  const { rows } = await sql<{ definition: string }>`
    select pg_get_indexdef('codes_by_distance'::regclass) as definition`.execute(db);
  await sql`drop index codes_by_distance`.execute(db);
  await fill();
  // Workers would share the graph through /dev/shm, of which a container has only 64 MB.
  await sql`set local maintenance_work_mem = '256MB'`.execute(db);
  await sql`set local max_parallel_maintenance_workers = 0`.execute(db);
  await sql.raw(rows[0]!.definition).execute(db);
}

/** Walks pgvector's HNSW graph when the audience may read much, and otherwise scans what it may. */
export class PgvectorNeighbours implements Neighbours {
  readonly #sizes = new Tally(async () => {
    const { rows } = await sql<{ shelf: number; count: number }>`
      select shelf, count(*) from section_codes where model = ${this.model} group by shelf
    `.execute(this.db);
    const byShelf = new Map(rows.map(({ shelf, count }) => [shelf, count]));
    return { byShelf, count: rows.reduce((sum, { count }) => sum + count, 0) };
  });

  constructor(
    private readonly db: Db,
    private readonly model: string,
    private readonly walkCost = WALK_COST,
  ) {}

  async nearest(query: Float32Array, shelves: number[], count: number): Promise<number[]> {
    const codes = sql`
      select section_id, code <~> ${fixedCode(query)}::bit(2048) as distance from section_codes
      where model = ${this.model} and shelf = any(${shelves})`;
    const { byShelf, count: all } = await this.#sizes.read();
    const readable = shelves.reduce((sum, shelf) => sum + (byShelf.get(shelf) ?? 0), 0);
    if (readable ** 2 > this.walkCost * all) {
      const found = await this.#walk(codes, count);
      // It comes back short when nearly all that is close to the question is closed to the audience.
      if (found.length >= count / 2) return found;
    }
    return nearestAmong(this.db, codes, count);
  }

  #walk(codes: RawBuilder<unknown>, count: number): Promise<number[]> {
    const chunks = count * CHUNKS_PER_SECTION;
    return this.db.transaction().execute(async (db) => {
      await sql`select set_config('hnsw.iterative_scan', 'relaxed_order', true),
        set_config('hnsw.ef_search', ${String(Math.min(chunks, 1000))}, true)`.execute(db);
      return nearestAmong(db, sql`${codes} order by distance limit ${chunks}`, count);
    });
  }
}

async function nearestAmong(db: Db, codes: RawBuilder<unknown>, count: number): Promise<number[]> {
  const { rows } = await sql<{ section_id: number }>`
    select section_id from (${codes}) as codes
    group by section_id order by min(distance), section_id limit ${Math.ceil(count * SURPLUS)}`.execute(
    db,
  );
  return rows.map((row) => row.section_id);
}
