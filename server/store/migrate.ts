import { type Kysely, type Migration, Migrator, sql } from "kysely";
import { UsageError } from "../failure";
import * as core from "./migrations/0001-core";
import * as knowledge from "./migrations/0002-knowledge";
import * as replies from "./migrations/0003-replies";
import * as answers from "./migrations/0004-answers";
import * as admin from "./migrations/0005-console";
import * as processes from "./migrations/0006-processes";
import * as settings from "./migrations/0007-settings";
import { SCHEMA } from "./postgres-connection";
import type { Engine, Store } from "./store";

const MIGRATIONS: Record<string, { up(db: Kysely<unknown>, engine: Engine): Promise<void> }> = {
  "0001-core": core,
  "0002-knowledge": knowledge,
  "0003-replies": replies,
  "0004-answers": answers,
  "0005-console": admin,
  "0006-processes": processes,
  "0007-settings": settings,
};

async function run(db: Store["db"], engine: Engine): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, step]): [string, Migration] => [
    name,
    { up: (db: Kysely<unknown>) => step.up(db, engine) },
  ]);
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) },
    migrationTableSchema: engine === "postgres" ? SCHEMA : undefined,
  }).migrateToLatest();
  if (!(error instanceof Error)) return;
  if (!/previously executed migration .* is missing/.test(error.message)) throw error;
  throw new UsageError("it was written by a newer version of Docent. Upgrade this one.");
}

/** Creates or upgrades the tables, all or nothing. */
export async function migrate({ db, engine }: Store): Promise<void> {
  if (engine === "postgres") return run(db, engine);
  // Kysely does not wrap SQLite migrations, and a kill halfway would leave half the tables.
  await db.connection().execute(async (connection) => {
    await sql`begin`.execute(connection);
    await run(connection, engine);
    await sql`commit`.execute(connection);
  });
}
