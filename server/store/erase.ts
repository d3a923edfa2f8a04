import type { Store } from "./store";

const TABLES = ["conversations", "member_state", "quota_use", "declined_fields"] as const;

/** Deletes what is stored about a member who was deleted or anonymised. */
export async function eraseMember({ db }: Store, memberId: number): Promise<void> {
  for (const table of TABLES)
    await db.deleteFrom(table).where("member_id", "=", memberId).execute();
}
