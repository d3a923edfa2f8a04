import type { Kysely } from "kysely";
import { key, required } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const tables = [
    schema
      .createTable("settings")
      .addColumn("id", "integer", key)
      .addColumn("overrides", "text", required)
      .addColumn("revision", "integer", required),
    schema
      .createTable("spending")
      .addColumn("period", "text", key)
      .addColumn("micro_dollars", "bigint", required)
      .addColumn("unpriced_tokens", "bigint", required),
    schema
      .createTable("model_calls")
      .addColumn("at", "bigint", required)
      .addColumn("purpose", "text", required)
      .addColumn("model", "text", required)
      .addColumn("answer_id", "text")
      .addColumn("input_tokens", "integer", required)
      .addColumn("output_tokens", "integer", required)
      .addColumn("micro_dollars", "bigint"),
    schema
      .createTable("quota_use")
      .addColumn("member_id", "integer", required)
      .addColumn("week", "text", required)
      .addColumn("questions", "integer", required)
      .addColumn("tokens", "bigint", required)
      .addPrimaryKeyConstraint("quota_use_key", ["member_id", "week"]),
    schema
      .createTable("declined_fields")
      .addColumn("member_id", "integer", required)
      .addColumn("field_id", "integer", required)
      .addPrimaryKeyConstraint("declined_fields_key", ["member_id", "field_id"]),
    schema
      .createTable("sessions")
      .addColumn("token_hash", "text", key)
      .addColumn("member_id", "integer", required)
      .addColumn("member", "text", required)
      .addColumn("expires_at", "bigint", required),
    schema.createIndex("sessions_by_member").on("sessions").column("member_id"),
    schema
      .createTable("used_nonces")
      .addColumn("nonce", "text", key)
      .addColumn("expires_at", "bigint", required),
    schema
      .createTable("conversations")
      .addColumn("id", "text", key)
      .addColumn("member_id", "integer", required)
      .addColumn("title", "text", required)
      .addColumn("updated_at", "bigint", required),
    schema
      .createIndex("conversations_by_member")
      .on("conversations")
      .columns(["member_id", "updated_at", "id"]),
    schema.createIndex("conversations_by_age").on("conversations").column("updated_at"),
    schema
      .createTable("exchanges")
      .addColumn("id", "text", key)
      .addColumn("conversation_id", "text", (column) =>
        column.notNull().references("conversations.id").onDelete("cascade"),
      )
      .addColumn("position", "integer", required)
      .addColumn("question", "text", required)
      .addColumn("topic_id", "integer")
      .addColumn("post_number", "integer")
      .addColumn("answer", "text", required)
      .addColumn("sources", "text", required)
      .addColumn("origins", "text", required)
      .addColumn("status", "text", required)
      .addColumn("problem", "text")
      .addColumn("created_at", "bigint", required)
      .addUniqueConstraint("exchanges_in_order", ["conversation_id", "position"]),
    schema.createIndex("exchanges_by_status").on("exchanges").column("status"),
  ];
  for (const table of tables) await table.execute();
}
