import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, SqliteDialect } from "kysely";
import Database from "libsql";
import { UsageError } from "../failure";
import { migrate } from "./migrate";
import { portable, postgresDialect } from "./postgres-connection";
import { portableConnection } from "./sqlite-connection";
import type { AnswerTables } from "./tables/answers";
import type { ConsoleTables } from "./tables/console";
import type { CoreTables } from "./tables/core";
import type { KnowledgeTables } from "./tables/knowledge";
import type { ReplyTables } from "./tables/replies";

export type Tables = CoreTables & KnowledgeTables & ReplyTables & AnswerTables & ConsoleTables;
export type Engine = "sqlite" | "postgres";

export interface Store {
  db: Kysely<Tables>;
  engine: Engine;
  /** The SQLite file or the PostgreSQL URL, which may hold a password. */
  address: string;
}

export interface StorePlace {
  DOCENT_DATA: string;
  DATABASE_URL?: string;
}

export const sqliteFileIn = (folder: string): string => join(folder, "docent.db");

export const hasStore = (place: StorePlace): boolean =>
  place.DATABASE_URL !== undefined || existsSync(sqliteFileIn(place.DOCENT_DATA));

/** Fit for a message. */
export const nameOfStore = ({ engine, address }: Store): string =>
  engine === "postgres" ? "the database at DATABASE_URL" : address;

/** Connects to a store whose tables are up to date, as a thread does. */
export function connect(address: string): Store {
  if (/^postgres(ql)?:\/\//.test(address)) {
    const db = new Kysely<Tables>({ dialect: postgresDialect(address), plugins: [portable] });
    return { db, engine: "postgres", address };
  }
  const database = portableConnection(new Database(address));
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
  return { db, engine: "sqlite", address };
}

/** Opens the database, creating or upgrading it. Close it with `db.destroy()`. */
export async function openStore({ DOCENT_DATA, DATABASE_URL }: StorePlace): Promise<Store> {
  if (!DATABASE_URL) mkdirSync(DOCENT_DATA, { recursive: true, mode: 0o700 });
  const store = connect(DATABASE_URL ?? sqliteFileIn(DOCENT_DATA));
  try {
    await migrate(store);
  } catch (error) {
    await store.db.destroy();
    throw new UsageError(`Cannot open ${nameOfStore(store)}: ${(error as Error).message}`);
  }
  return store;
}
