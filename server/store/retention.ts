import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Store } from "./store";

const DAY = 86_400_000;
/** Small, as the store shares its thread with the streams. */
const BATCH = 100;

/** Deletes the conversations, answers and traces that are older than the retention period. */
export async function deleteExpired({ db }: Store, days: number, now = Date.now()): Promise<void> {
  const before = now - days * DAY;
  const expiring = [
    ["conversations", "updated_at"],
    ["answers", "at"],
  ] as const;
  for (const [table, column] of expiring) {
    for (let deleted = BATCH; deleted === BATCH; await yieldToOthers()) {
      const ids = db.selectFrom(table).select("id").where(column, "<", before).limit(BATCH);
      const result = await db.deleteFrom(table).where("id", "in", ids).executeTakeFirst();
      deleted = Number(result.numDeletedRows);
    }
  }
  await db
    .deleteFrom("summaries")
    .where((eb) =>
      eb.not(
        eb.exists(
          eb.selectFrom("answers").select("id").whereRef("answers.place", "=", "summaries.place"),
        ),
      ),
    )
    .execute();
  await db.deleteFrom("model_calls").where("at", "<", before).execute();
  // What a reply drew on is kept, since a hand-over may quote that reply.
  await db
    .deleteFrom("inbox")
    .where("state", "in", ["ignored", "done"])
    .where("due_at", "<", now - 30 * DAY)
    .where((eb) => eb("origins", "is", null).or("origins", "=", "[]"))
    .execute();
  const week = new Date(now - 14 * DAY).toISOString().slice(0, 10);
  await db.deleteFrom("quota_use").where("week", "<", week).execute();
  await db.deleteFrom("charges").where("settled", "in", [0, 1]).where("week", "<", week).execute();
  await db
    .deleteFrom("leases")
    .where("until", "<", now - DAY)
    .execute();
}

/** Deletes what is kept only for minutes. */
export async function deleteLapsed({ db }: Store, now = Date.now()): Promise<void> {
  for (const table of ["sessions", "used_nonces", "pasted_pictures"] as const) {
    await db.deleteFrom(table).where("expires_at", "<", now).execute();
  }
}
