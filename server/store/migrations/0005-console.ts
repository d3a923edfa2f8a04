import { type Kysely, sql } from "kysely";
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
      up = up ${sign} (${row}.rating is 1),
      down = down ${sign} (${row}.rating is -1),
      timed = timed ${sign} (${row}.first_word_ms is not null),
      wait_ms = wait_ms ${sign} coalesce(${row}.first_word_ms, 0)
    where day = ${row}.at / 86400000 and ${row}.surface not in ('preview', 'trial');`;
}

export async function up(db: Kysely<unknown>): Promise<void> {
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
    `create trigger answer_added after insert on answers begin ${count("new")} end`,
    `create trigger answer_removed after delete on answers begin ${count("old")} end`,
    `create trigger answer_rated after update of rating on answers
     begin ${count("old")} ${count("new")} end`,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
