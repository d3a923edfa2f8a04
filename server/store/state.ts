import type { Store } from "./store";

export async function readNumber({ db }: Store, key: string): Promise<number | undefined> {
  const row = await db
    .selectFrom("state")
    .select("value")
    .where("key", "=", key)
    .executeTakeFirst();
  return row && Number(row.value);
}

export async function writeNumber({ db }: Store, key: string, number: number): Promise<void> {
  const value = String(number);
  await db
    .insertInto("state")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}
