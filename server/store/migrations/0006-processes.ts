import type { Kysely } from "kysely";
import { key, required } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const changes = [
    schema
      .createTable("leases")
      .addColumn("name", "text", key)
      .addColumn("holder", "text", required)
      .addColumn("until", "bigint", required)
      .addColumn("family", "text")
      .addColumn("note", "text"),
    schema.createIndex("leases_by_family").on("leases").column("family"),
    schema
      .createTable("charges")
      .addColumn("id", "text", key)
      .addColumn("ticket", "text", required)
      .addColumn("member_id", "integer", required)
      .addColumn("week", "text", required)
      .addColumn("tokens", "bigint", required)
      .addColumn("settled", "integer", required),
    schema.createIndex("charges_by_state").on("charges").columns(["settled", "week"]),
    schema
      .createTable("pasted_pictures")
      .addColumn("conversation_id", "text", (column) =>
        column.primaryKey().references("conversations.id").onDelete("cascade"),
      )
      .addColumn("expires_at", "bigint", required)
      .addColumn("pictures", "text", required),
    schema.alterTable("inbox").dropColumn("tier"),
    schema.dropIndex("exchanges_by_status"),
  ];
  for (const change of changes) await change.execute();
}
