import type { Kysely } from "kysely";
import { key, required } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const tables = [
    schema
      .createTable("answers")
      .addColumn("id", "text", key)
      .addColumn("at", "bigint", required)
      .addColumn("surface", "text", required)
      .addColumn("place", "text")
      .addColumn("member_id", "integer")
      .addColumn("question", "text")
      .addColumn("answer", "text")
      .addColumn("status", "text", required)
      .addColumn("found", "integer")
      .addColumn("first_word_ms", "integer")
      .addColumn("total_ms", "integer", required)
      .addColumn("tokens", "integer", required)
      .addColumn("micro_dollars", "bigint", required)
      .addColumn("rating", "integer"),
    ...["at", "place", "member_id"].map((column) =>
      schema.createIndex(`answers_by_${column}`).on("answers").column(column),
    ),
    schema.createIndex("model_calls_by_age").on("model_calls").column("at"),
    schema.createIndex("model_calls_by_answer").on("model_calls").column("answer_id"),
    schema
      .createTable("traces")
      .addColumn("answer_id", "text", (column) =>
        column.primaryKey().references("answers.id").onDelete("cascade"),
      )
      .addColumn("trace", "text", required),
    schema
      .createTable("summaries")
      .addColumn("place", "text", key)
      .addColumn("member_id", "integer", required)
      .addColumn("through", "bigint", required)
      .addColumn("text", "text", required)
      .addColumn("origins", "text", required),
  ];
  for (const table of tables) await table.execute();
}
