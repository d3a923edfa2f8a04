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

/** Deletes what is stored about a member who was deleted or anonymised. */
export async function eraseMember({ db }: Store, memberId: number): Promise<void> {
  for (const table of TABLES)
    await db.deleteFrom(table).where("member_id", "=", memberId).execute();
}

/** Deletes every text that was kept beside a conversation. Its counts and costs stay. */
export async function erasePlace({ db }: Store, place: string): Promise<void> {
  const ids = db.selectFrom("answers").select("id").where("place", "=", place);
  await db.deleteFrom("traces").where("answer_id", "in", ids).execute();
  await db
    .updateTable("answers")
    .set({ question: null, answer: null })
    .where("place", "=", place)
    .execute();
  await db.deleteFrom("summaries").where("place", "=", place).execute();
}
