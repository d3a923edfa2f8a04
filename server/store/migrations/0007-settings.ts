import type { Kysely } from "kysely";

interface Overrides {
  agent?: { blocked?: { refusal?: string } };
  knowledge?: { boostAccepted?: boolean };
  texts?: Record<string, { server?: { blocked?: string } }>;
}

/** `knowledge.boostAccepted` goes, and `agent.blocked.refusal` becomes the text `server.blocked`. */
export async function up(database: Kysely<unknown>): Promise<void> {
  const db = database as Kysely<{ settings: { overrides: string } }>;
  const row = await db.selectFrom("settings").select("overrides").executeTakeFirst();
  if (!row) return;
  const overrides = JSON.parse(row.overrides) as Overrides;
  // In a text, this would be a placeholder that does not exist.
  const refusal = overrides.agent?.blocked?.refusal?.trim().replaceAll(/%+\{/g, "{");
  for (const locale of refusal ? ["en", "zh_CN", "ja"] : []) {
    (((overrides.texts ??= {})[locale] ??= {}).server ??= {}).blocked = refusal;
  }
  delete overrides.agent?.blocked?.refusal;
  delete overrides.knowledge?.boostAccepted;
  await db
    .updateTable("settings")
    .set({ overrides: JSON.stringify(overrides) })
    .execute();
}
