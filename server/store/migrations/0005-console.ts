import type { Kysely } from "kysely";
import { required } from "./columns";

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("prompt_history")
    .addColumn("name", "text", required)
    .addColumn("at", "bigint", required)
    .addColumn("username", "text", required)
    .addColumn("text", "text", required)
    .execute();
}
