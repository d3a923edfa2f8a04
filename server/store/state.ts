import type { Store } from "./store";

export async function readState<T>({ db }: Store, key: string): Promise<T | undefined> {
  const row = await db
    .selectFrom("state")
    .select("value")
    .where("key", "=", key)
    .executeTakeFirst();
  return row && (JSON.parse(row.value) as T);
}

export async function writeState({ db }: Store, key: string, state: unknown): Promise<void> {
  const value = JSON.stringify(state);
  await db
    .insertInto("state")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}
