import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, SqliteDialect } from "kysely";
import Database from "libsql";
import { UsageError } from "../failure";
import { migrate } from "./migrate";
import { portable } from "./portable";
import { PATIENCE_MS, postgresDialect } from "./postgres-connection";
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

export const POSTGRES_URL = /^postgres(ql)?:\/\//;

export const sqliteFileIn = (folder: string): string => join(folder, "docent.db");

export const hasStore = (place: StorePlace): boolean =>
  place.DATABASE_URL !== undefined || existsSync(sqliteFileIn(place.DOCENT_DATA));

export function addressOf({ DOCENT_DATA, DATABASE_URL }: StorePlace): string {
  const file = sqliteFileIn(DOCENT_DATA);
  // Starting empty would forget the settings, the spending and who has had a reply.
  if (DATABASE_URL && existsSync(file)) {
    throw new UsageError(
      `DATABASE_URL is set, but this installation is in ${file}. Run \`docent migrate\` to move it, or unset DATABASE_URL.`,
    );
  }
  return DATABASE_URL ?? file;
}

/** Connects to a store whose tables are up to date, as a thread does. */
export function connect(address: string, patienceMs = PATIENCE_MS.thread): Store {
  if (POSTGRES_URL.test(address)) {
    const db = new Kysely<Tables>({
      dialect: postgresDialect(address, patienceMs),
      plugins: [portable],
    });
    return { db, engine: "postgres", address };
  }
  const database = portableConnection(new Database(address));
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
  return { db, engine: "sqlite", address };
}

/** Opens a database for long work, creating or upgrading its tables. */
export async function openStoreAt(address: string): Promise<Store> {
  let store: Store | undefined;
  try {
    await migrate((store = connect(address, PATIENCE_MS.none)));
    return store;
  } catch (error) {
    await store?.db.destroy();
    const name = POSTGRES_URL.test(address) ? "the database at DATABASE_URL" : address;
    // A refused connection to a host with several addresses has a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    throw new UsageError(`Cannot open ${name}: ${message || code}`);
  }
}

/** Opens an installation's database. Close it with `db.destroy()`. */
export async function openStore(place: StorePlace): Promise<Store> {
  if (!place.DATABASE_URL) mkdirSync(place.DOCENT_DATA, { recursive: true, mode: 0o700 });
  const store = await openStoreAt(addressOf(place));
  if (store.engine === "sqlite") return store;
  await store.db.destroy();
  return connect(store.address, PATIENCE_MS.server);
}
