import type { Kysely } from "kysely";
import { key, required } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const tables = [
    schema.createTable("state").addColumn("key", "text", key).addColumn("value", "text", required),
    schema
      .createTable("inbox")
      .addColumn("key", "text", key)
      .addColumn("stamp", "text", (column) => column.notNull().unique())
      .addColumn("place", "text", required)
      .addColumn("message_id", "bigint", required)
      .addColumn("post_number", "integer")
      .addColumn("author_id", "integer", required)
      .addColumn("state", "text", required)
      .addColumn("edited", "integer", required)
      .addColumn("due_at", "bigint", required)
      .addColumn("attempts", "integer", required)
      .addColumn("tier", "text")
      .addColumn("outgoing", "text")
      .addColumn("origins", "text")
      .addColumn("created_at", "bigint", required),
    schema.createIndex("inbox_by_state").on("inbox").columns(["state", "due_at"]),
    schema.createIndex("inbox_by_place").on("inbox").column("place"),
    schema
      .createTable("places")
      .addColumn("place", "text", key)
      .addColumn("muted", "integer", required)
      .addColumn("quiet_until", "bigint", required)
      .addColumn("crowded", "integer", required)
      .addColumn("tracked", "integer", required),
    schema
      .createTable("member_state")
      .addColumn("member_id", "integer", key)
      .addColumn("opted_out", "integer", required)
      .addColumn("badged", "integer", required)
      .addColumn("noticed_at", "bigint", required)
      .addColumn("fresh_topic_id", "integer")
      .addColumn("handed_over_at", "bigint", required)
      .addColumn("hand_over_topic_id", "integer"),
  ];
  for (const table of tables) await table.execute();
}
