import type { Store } from "../store/store";
import type { Attachment } from "../tools/tool";

const MOST_KEPT = 4;
const KEPT_MS = 1_800_000;

/** Pictures pasted into the panel, kept for follow-ups until half an hour after the last one. */
export class PastedPictures {
  constructor(private readonly store: Store) {}

  /** The new ones and the conversation's earlier ones, newest first. */
  async with(conversationId: string, pasted: Attachment[]): Promise<Attachment[]> {
    const row = await this.store.db
      .selectFrom("pasted_pictures")
      .select("pictures")
      .where("conversation_id", "=", conversationId)
      .where("expires_at", ">", Date.now())
      .executeTakeFirst();
    return [...pasted, ...(JSON.parse(row?.pictures ?? "[]") as Attachment[])].slice(0, MOST_KEPT);
  }

  async keep(conversationId: string, pictures: Attachment[]): Promise<void> {
    if (pictures.length === 0) return;
    await this.store.db
      .insertInto("pasted_pictures")
      .values({
        conversation_id: conversationId,
        pictures: JSON.stringify(pictures),
        expires_at: Date.now() + KEPT_MS,
      })
      .onConflict((conflict) =>
        conflict.column("conversation_id").doUpdateSet((eb) => ({
          pictures: eb.ref("excluded.pictures"),
          expires_at: eb.ref("excluded.expires_at"),
        })),
      )
      .execute();
  }
}
