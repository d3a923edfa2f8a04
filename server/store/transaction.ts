import { sql } from "kysely";
import type { Store } from "./store";

/** A transaction that takes turns with those of the same name, as all of SQLite's do. */
export function transaction<T>(
  store: Store,
  lockName: string,
  work: (db: Store["db"]) => Promise<T>,
): Promise<T> {
  async function locked(db: Store["db"]): Promise<T> {
    if (store.engine === "postgres") {
      await sql`select pg_advisory_xact_lock(hashtextextended(${`docent ${lockName}`}, 0))`.execute(
        db,
      );
    }
    return work(db);
  }
  return store.db.isTransaction ? locked(store.db) : store.db.transaction().execute(locked);
}
