import { type Kysely, sql } from "kysely";
import type { Engine } from "../store";
import { key, required } from "./columns";

/** The console's filters repeat these conditions, and so read only the rows that they show. */
const PARTIAL_INDEXES = {
  up: "rating = 1",
  down: "rating = -1",
  failed: "status = 'failed'",
  unanswered: "found = 0 and status in ('done', 'silent') and surface not in ('preview', 'trial')",
};

/** Adds a row to its day's totals, or takes it out. */
function count(row: "new" | "old"): string {
  const sign = row === "new" ? "+" : "-";
  return `
    insert into answer_days select ${row}.at / 86400000, 0, 0, 0, 0, 0 where true on conflict do nothing;
    update answer_days set
      questions = questions ${sign} 1,
      up = up ${sign} cast(${row}.rating is not distinct from 1 as integer),
      down = down ${sign} cast(${row}.rating is not distinct from -1 as integer),
      timed = timed ${sign} cast(${row}.first_word_ms is not null as integer),
      wait_ms = wait_ms ${sign} coalesce(${row}.first_word_ms, 0)
    where day = ${row}.at / 86400000 and ${row}.surface not in ('preview', 'trial');`;
}

function trigger(engine: Engine, name: string, event: string, body: string): string[] {
  const head = `create trigger ${name} after ${event} on answers for each row`;
  if (engine === "sqlite") return [`${head} begin ${body} end`];
  return [
    `create function ${name}() returns trigger language plpgsql as $$ begin ${body} return null; end $$`,
    `${head} execute function ${name}()`,
  ];
}

export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  const { schema } = db;
  const tables = [
    schema
      .createTable("prompt_history")
      .addColumn("name", "text", required)
      .addColumn("at", "bigint", required)
      .addColumn("username", "text", required)
      .addColumn("text", "text", required),
    schema.createIndex("prompt_history_by_name").on("prompt_history").columns(["name", "at"]),
    schema
      .createTable("corrections")
      .addColumn("answer_id", "text", key)
      .addColumn("document_id", "integer", (column) =>
        column.notNull().references("documents.id").onDelete("cascade"),
      )
      .addColumn("question", "text", required)
      .addColumn("answer", "text", required)
      .addColumn("groups", "text", required)
      .addColumn("username", "text", required)
      .addColumn("at", "bigint", required),
    schema
      .createTable("download_tickets")
      .addColumn("path", "text", key)
      .addColumn("expires_at", "bigint", required),
    schema
      .createTable("answer_days")
      .addColumn("day", "integer", key)
      .addColumn("questions", "integer", required)
      .addColumn("up", "integer", required)
      .addColumn("down", "integer", required)
      .addColumn("timed", "integer", required)
      .addColumn("wait_ms", "bigint", required),
  ];
  for (const table of tables) await table.execute();

  const statements = [
    ...Object.entries(PARTIAL_INDEXES).map(
      ([name, condition]) => `create index answers_${name} on answers (at) where ${condition}`,
    ),
    ...trigger(engine, "answer_added", "insert", count("new")),
    ...trigger(engine, "answer_removed", "delete", count("old")),
    ...trigger(engine, "answer_rated", "update of rating", count("old") + count("new")),
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
