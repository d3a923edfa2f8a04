import { type ColumnDefinitionBuilder as Column, type Kysely, sql } from "kysely";
import type { Engine } from "../store";
import { key, required } from "./columns";

const serial = (column: Column): Column => column.primaryKey().autoIncrement();

const POSTGRES_SEARCH = [
  // In a schema that outlives Docent's, in case others come to use it.
  sql`create extension if not exists vector schema public`,
  sql`create function json_each(ids text) returns table (value bigint) language sql stable
    as $$ select unnest(translate(ids, '[]', '{}')::bigint[]) $$`,
  // Scoring reads the words of every match, so they are kept in the row and uncompressed if they fit.
  sql`create table section_words (
    rowid bigint primary key, source_id bigint not null, shelf bigint not null,
    length integer not null, words tsvector not null
  ) with (toast_tuple_target = 8160)`,
  // Every search reads through all the words that wait to be merged.
  sql`create index words_by_term on section_words using gin (words)
    with (gin_pending_list_limit = 256)`,
  sql`create index words_by_length on section_words (length)`,
  sql`create table section_codes (
    section_id bigint not null references sections on delete cascade,
    shelf bigint not null, model text not null, code bit(2048) not null
  )`,
  sql`create index codes_by_section on section_codes (section_id)`,
  sql`create index codes_by_shelf on section_codes (model, shelf)`,
  sql`create index codes_by_distance on section_codes using hnsw (code bit_hamming_ops)`,
  // Quantised vectors do not compress.
  sql`alter table section_vectors alter vectors set storage external`,
];

export async function up(db: Kysely<unknown>, engine: Engine): Promise<void> {
  const { schema } = db;
  const tables = [
    schema
      .createTable("index_queue")
      .addColumn("topic_id", "integer", required)
      .addColumn("post_number", "integer", required)
      .addColumn("queued_at", "bigint", required)
      .addPrimaryKeyConstraint("index_queue_key", ["topic_id", "post_number"]),
    schema.createIndex("index_queue_in_order").on("index_queue").column("queued_at"),
    schema
      .createTable("documents")
      .addColumn("id", "integer", serial)
      .addColumn("location", "text", (column) => column.notNull().unique())
      .addColumn("groups", "text", required)
      .addColumn("added_at", "bigint", required),
    schema
      .createTable("sources")
      .addColumn("id", "integer", key)
      .addColumn("shelf", "integer", required)
      .addColumn("title", "text", required)
      .addColumn("tags", "text", required),
    schema.createIndex("sources_by_shelf").on("sources").column("shelf"),
    schema
      .createTable("entries")
      .addColumn("id", "integer", key)
      .addColumn("source_id", "integer", required)
      .addColumn("position", "integer", required)
      .addColumn("user_id", "integer")
      .addColumn("username", "text")
      .addColumn("author_groups", "text", required)
      .addColumn("accepted", "integer", required)
      .addColumn("url", "text")
      .addColumn("chunks", "text", required),
    schema
      .createIndex("entries_by_source")
      .on("entries")
      .columns(["source_id", "position", "accepted"]),
    schema.createIndex("entries_by_user").on("entries").column("user_id"),
    schema
      .createTable("sections")
      .addColumn("id", "integer", serial)
      .addColumn("source_id", "integer", required)
      .addColumn("part", "integer", required)
      .addColumn("shelf", "integer", required)
      .addColumn("tokens", "integer", required)
      .addColumn("embedded_by", "text", required)
      .addUniqueConstraint("sections_in_order", ["source_id", "part"]),
    schema.createIndex("sections_by_model").on("sections").columns(["embedded_by", "tokens"]),
    schema
      .createTable("section_vectors")
      .addColumn("id", "integer", serial)
      .addColumn("section_id", "integer", (column) =>
        column.notNull().unique().references("sections.id").onDelete("cascade"),
      )
      .addColumn("model", "text", required)
      .addColumn("dimensions", "integer", required)
      .addColumn("hashes", "text", required)
      .addColumn("vectors", "blob", required),
    schema
      .createIndex("vectors_by_model")
      .on("section_vectors")
      .columns(["model", "id", "dimensions"]),
  ];
  for (const table of tables) await table.execute();
  if (engine === "postgres") {
    for (const statement of POSTGRES_SEARCH) await statement.execute(db);
    return;
  }
  // Words arrive split and stemmed, so the engine only has to part them at spaces.
  await sql`create virtual table section_words using fts5(
    title, body, content = '', contentless_delete = 1, tokenize = 'ascii'
  )`.execute(db);
}
