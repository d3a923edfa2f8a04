import type { Store } from "./store";
import { transaction } from "./transaction";

export async function readState<T>({ db }: Pick<Store, "db">, key: string): Promise<T | undefined> {
  const row = await db
    .selectFrom("state")
    .select("value")
    .where("key", "=", key)
    .executeTakeFirst();
  return row && (JSON.parse(row.value) as T);
}

export async function writeState(
  { db }: Pick<Store, "db">,
  key: string,
  state: unknown,
): Promise<void> {
  const value = JSON.stringify(state);
  await db
    .insertInto("state")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}

/** Reads and writes with no other process in between. */
export function changeState<T>(
  store: Store,
  key: string,
  change: (state: T | undefined) => T,
): Promise<void> {
  return transaction(store, key, async (db) =>
    writeState({ db }, key, change(await readState<T>({ db }, key))),
  );
}
