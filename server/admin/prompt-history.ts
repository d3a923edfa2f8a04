import type { Prompt } from "../../protocol/admin";
import type { Store } from "../store/store";
import { isoTime } from "./answer-query";

/** Newest first. */
export async function readHistory(
  { db }: Store,
  name: string,
  most: number,
): Promise<Prompt["history"]> {
  const rows = await db
    .selectFrom("prompt_history")
    .select(["at", "username", "text"])
    .where("name", "=", name)
    .orderBy("at", "desc")
    .limit(most)
    .execute();
  return rows.map((row) => ({ ...row, at: isoTime(row.at) }));
}

/** Adds a text, unless it is already the latest. */
export async function remember(
  store: Store,
  name: string,
  text: string,
  username = "",
): Promise<void> {
  const [latest] = await readHistory(store, name, 1);
  if (latest?.text === text) return;
  const at = Math.max(Date.now(), latest ? Date.parse(latest.at) + 1 : 0);
  await store.db.insertInto("prompt_history").values({ name, at, username, text }).execute();
}
