import { setImmediate as yieldToOthers } from "node:timers/promises";
import { writeState } from "./state";
import type { Store } from "./store";

const TABLES = [
  "conversations",
  "answers",
  "summaries",
  "member_state",
  "quota_use",
  "charges",
  "declined_fields",
] as const;

/** With a member's id after it, the key of the time when they were erased. */
const ERASED = "erased ";
/** Longer than any answer or summary takes. */
const REPEATED_FOR_MS = 3_600_000;

async function deleteRows({ db }: Store, memberId: number): Promise<void> {
  for (const table of TABLES)
    await db.deleteFrom(table).where("member_id", "=", memberId).execute();
}

/**
 * Deletes what is stored about a member who was deleted or anonymised. The forum says so only once,
 * so it is noted for `eraseAgain`, where a transaction that failed would be forgotten.
 */
export async function eraseMember(store: Store, memberId: number): Promise<void> {
  await writeState(store, ERASED + memberId, Date.now());
  await deleteRows(store, memberId);
}

/** Finishes erasures that were broken off, and deletes what work in progress has stored since. */
export async function eraseAgain(store: Store, now = Date.now()): Promise<void> {
  const { db } = store;
  const notes = db.selectFrom("state").selectAll().where("key", "like", `${ERASED}%`);
  for (const { key, value } of await notes.execute()) {
    await deleteRows(store, Number(key.slice(ERASED.length)));
    if (now - Number(value) > REPEATED_FOR_MS)
      await db.deleteFrom("state").where("key", "=", key).execute();
    await yieldToOthers();
  }
}

/** Deletes every text that was kept beside a conversation. Its counts and costs stay. */
export function erasePlace(store: Store, place: string): Promise<void> {
  return store.db.transaction().execute(async (db) => {
    const ids = db.selectFrom("answers").select("id").where("place", "=", place);
    await db.deleteFrom("traces").where("answer_id", "in", ids).execute();
    await db
      .updateTable("answers")
      .set({ question: null, answer: null })
      .where("place", "=", place)
      .execute();
    await db.deleteFrom("summaries").where("place", "=", place).execute();
  });
}
