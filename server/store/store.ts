import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Kysely, Migrator, sql, SqliteDialect, type SqliteDatabase } from "kysely";
import Database from "libsql";
import { UsageError } from "../failure";
import * as core from "./migrations/0001-core";
import * as knowledge from "./migrations/0002-knowledge";
import * as replies from "./migrations/0003-replies";
import * as answers from "./migrations/0004-answers";
import * as admin from "./migrations/0005-console";
import { portableConnection } from "./sqlite-connection";
import type { AnswerTables } from "./tables/answers";
import type { ConsoleTables } from "./tables/console";
import type { CoreTables } from "./tables/core";
import type { KnowledgeTables } from "./tables/knowledge";
import type { ReplyTables } from "./tables/replies";

export type Tables = CoreTables & KnowledgeTables & ReplyTables & AnswerTables & ConsoleTables;

export interface Store {
  db: Kysely<Tables>;
  /** The SQLite file, for threads that open a connection of their own. */
  file: string;
}

const migrations = {
  "0001-core": core,
  "0002-knowledge": knowledge,
  "0003-replies": replies,
  "0004-answers": answers,
  "0005-console": admin,
};

export function connect(file: string): Kysely<Tables> {
  const database: SqliteDatabase = portableConnection(new Database(file));
  return new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
}

/** Opens the database in a folder, creating or upgrading it. Close it with `db.destroy()`. */
export async function openStore(folder: string): Promise<Store> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, "docent.db");
  const db = connect(file);
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  // Kysely does not wrap SQLite migrations, and a kill halfway would leave half the tables.
  await db.connection().execute(async (connection) => {
    await sql`begin`.execute(connection);
    const { error } = await new Migrator({ db: connection, provider }).migrateToLatest();
    await (error ? sql`rollback` : sql`commit`).execute(connection);
    if (error instanceof Error) throw new UsageError(`Cannot open ${file}: ${error.message}`);
  });
  return { db, file };
}
