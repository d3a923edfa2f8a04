import { sql } from "kysely";
import Database from "libsql/promise";
import type { Log } from "../log";
import { repeat } from "../repeat";
import type { Store } from "./store";

const PAUSE_MS = 4000;
/** Five times SQLite's default, so that a commit has to checkpoint only in a burst of writes. */
const MOST_LOG_PAGES = 5000;
/** The log starts afresh only once all of it is copied. The second pass takes what came meanwhile. */
const CHECKPOINT = "pragma wal_checkpoint(passive); pragma wal_checkpoint(passive)";

/** Copies SQLite's log into its file from another thread. A commit that does so stalls every stream. */
export async function keepCheckpointing(parts: {
  store: Store;
  signal: AbortSignal;
  log: Log;
}): Promise<void> {
  const { store, signal, log } = parts;
  if (store.engine !== "sqlite") return;
  await sql`pragma wal_autocheckpoint = ${sql.lit(MOST_LOG_PAGES)}`.execute(store.db);
  const database = new Database(store.address, {});
  const job = { name: "Checkpointing", pauseMs: () => PAUSE_MS, signal, log };
  await repeat(job, async () => void (await database.exec(CHECKPOINT)));
  database.close();
}
