import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { sql } from "kysely";
import { UsageError } from "../failure";
import { moveSearchIndex } from "../knowledge/index/move";
import { copyPlainTables, holdsData } from "../store/copy";
import { openStoreAt, sqliteFileIn, type Store, type StorePlace } from "../store/store";
import { transaction } from "../store/transaction";

async function copy(from: Store, to: Store): Promise<number> {
  const lease = from.db.selectFrom("leases").select("name").where("until", ">", Date.now());
  if (await lease.executeTakeFirst()) {
    throw new UsageError("Docent is running on this data. Stop it first.");
  }
  if (await holdsData(to)) {
    throw new UsageError(
      `The database already holds an installation, so nothing was moved. If it is this one, move ${from.address} away.`,
    );
  }
  const rows = await copyPlainTables(from, to);
  await moveSearchIndex(from, to);
  return rows;
}

/** Moves the SQLite installation to PostgreSQL, all or nothing, and sets the old file aside. */
export async function moveStore(place: StorePlace): Promise<{ rows: number; oldFile: string }> {
  const file = sqliteFileIn(place.DOCENT_DATA);
  if (!place.DATABASE_URL) throw new UsageError("Set DATABASE_URL to the database to move to.");
  if (!existsSync(file)) throw new UsageError(`There is nothing to move: ${file} does not exist.`);
  const opened: Store[] = [];
  let rows: number;
  try {
    for (const address of [file, place.DATABASE_URL]) opened.push(await openStoreAt(address));
    const [from, to] = opened as [Store, Store];
    // SQLite's transaction keeps other writers out.
    rows = await transaction(from, "move", (source) =>
      transaction(to, "move", (target) => copy({ ...from, db: source }, { ...to, db: target })),
    );
    await sql`analyze`.execute(to.db);
    await sql`pragma wal_checkpoint(truncate)`.execute(from.db);
  } finally {
    for (const { db } of opened) await db.destroy();
  }
  const oldFile = `${file}.moved`;
  await rename(file, oldFile);
  for (const suffix of ["-wal", "-shm"]) await rm(file + suffix, { force: true });
  return { rows, oldFile };
}
