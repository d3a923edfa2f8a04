import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "./store";

const HOLDS_MS = 20_000;
const RETRY_MS = 200;

/** Runs work that must not overlap with itself, in any process. A killed holder's lease lapses. */
export async function exclusively(
  { db }: Store,
  name: string,
  signal: AbortSignal | undefined,
  work: () => Promise<void>,
): Promise<void> {
  const [key, holder] = [`lease:${name}`, randomUUID()];
  async function claim(): Promise<boolean> {
    const value = `${Date.now() + HOLDS_MS} ${holder}`;
    const row = await db
      .insertInto("state")
      .values({ key, value })
      .onConflict((conflict) =>
        conflict
          .column("key")
          .doUpdateSet({ value })
          .where((eb) =>
            eb("state.value", "<", String(Date.now())).or("state.value", "like", `% ${holder}`),
          ),
      )
      .returning("key")
      .executeTakeFirst();
    return row !== undefined;
  }

  while (!(await claim())) await sleep(RETRY_MS, undefined, { signal });
  const renewing = setInterval(() => void claim().catch(() => undefined), HOLDS_MS / 4);
  try {
    await work();
  } finally {
    clearInterval(renewing);
    await db
      .deleteFrom("state")
      .where("key", "=", key)
      .where("value", "like", `% ${holder}`)
      .execute();
  }
}
