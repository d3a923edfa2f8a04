import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Base } from "../server/services";
import { connect, type Engine, openStoreAt, type Store } from "../server/store/store";
import { withEmptyStore } from "./search-setup";

/** A PostgreSQL server on which a scratch database may be made. Nothing else on it is touched. */
const SERVER = process.env["DATABASE_URL"];

export const ENGINES: Engine[] = SERVER ? ["sqlite", "postgres"] : ["sqlite"];

export async function withScratchDatabase<T>(use: (url: string) => Promise<T>): Promise<T> {
  const url = new URL(SERVER!);
  const name = (url.pathname = `docent_bench_${randomUUID().replaceAll("-", "")}`);
  const { db } = connect(SERVER!);
  try {
    await sql`create database ${sql.id(name)}`.execute(db);
    return await use(url.href);
  } finally {
    await sql`drop database if exists ${sql.id(name)} with (force)`.execute(db);
    await db.destroy();
  }
}

export function withEmptyStoreOn<T>(engine: Engine, use: (base: Base) => Promise<T>): Promise<T> {
  if (engine === "sqlite") return withEmptyStore(use);
  return withScratchDatabase((url) => withEmptyStore(use, { DATABASE_URL: url }));
}

/**
 * Fills a database with no limit on a statement's time, then does what PostgreSQL would do by
 * itself within a minute, in the middle of a measurement.
 */
export async function prepare(
  address: string,
  fill?: (store: Store) => Promise<void>,
): Promise<void> {
  const store = await openStoreAt(address);
  try {
    if (fill) await store.db.transaction().execute((db) => fill({ ...store, db }));
    if (store.engine === "postgres") await sql`vacuum analyze`.execute(store.db);
  } finally {
    await store.db.destroy();
  }
}
