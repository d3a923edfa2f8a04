import { type Kysely, sql } from "kysely";
import type { Store } from "./store";

type Row = Record<string, unknown>;

/**
 * Each after the tables that it refers to. Left out are the leases, `answer_days`, which triggers
 * fill, and the search index, whose form depends on the engine.
 */
const PLAIN_TABLES = [
  ...["settings", "state", "prompt_history", "spending", "model_calls", "quota_use", "charges"],
  ...["sessions", "used_nonces", "download_tickets", "declined_fields", "member_state"],
  ...["conversations", "exchanges", "pasted_pictures", "answers", "traces", "summaries"],
  ...["inbox", "places", "documents", "corrections"],
  ...["index_queue", "sources", "entries", "sections"],
];

const NUMBERED_TABLES = ["documents", "sections"] as const;
const BATCH = { rows: 1000, characters: 4_000_000 };

const untyped = ({ db }: Store): Kysely<Record<string, Row>> => db as never;

export async function holdsData(store: Store): Promise<boolean> {
  for (const table of PLAIN_TABLES) {
    if (await untyped(store).selectFrom(table).selectAll().limit(1).executeTakeFirst()) return true;
  }
  return false;
}

async function* batchesOf(store: Store, table: string): AsyncGenerator<Row[]> {
  let [batch, characters]: [Row[], number] = [[], 0];
  for await (const row of untyped(store).selectFrom(table).selectAll().stream()) {
    for (const [column, value] of Object.entries(row)) {
      // SQLite keeps a fraction that it is given for a whole number.
      if (typeof value === "number") row[column] = Math.round(value);
      if (typeof value === "string") characters += value.length;
    }
    if (batch.push(row) < BATCH.rows && characters < BATCH.characters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** From SQLite to an empty PostgreSQL. Returns the number of rows. */
export async function copyPlainTables(from: Store, to: Store): Promise<number> {
  let count = 0;
  for (const table of PLAIN_TABLES) {
    for await (const batch of batchesOf(from, table)) {
      await untyped(to).insertInto(table).values(batch).execute();
      count += batch.length;
    }
  }
  // Stored answers name their documents by id, so a deleted one's id must not come back.
  for (const table of NUMBERED_TABLES) {
    const used = await sql<{
      seq: number;
    }>`select seq from sqlite_sequence where name = ${table}`.execute(from.db);
    const next = (used.rows[0]?.seq ?? 0) + 1;
    await sql`select setval(pg_get_serial_sequence(${table}, 'id'), ${next}, false)`.execute(to.db);
  }
  return count;
}
