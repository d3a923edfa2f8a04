import type { SqliteDatabase, SqliteStatement } from "kysely";
import type Database from "libsql";
import { LRUCache } from "lru-cache";
import { withoutNul } from "./without-nul";

const PRAGMAS = [
  "busy_timeout = 10000",
  "journal_mode = wal",
  "synchronous = normal",
  "foreign_keys = on",
];

/** Gives libsql the shape that Kysely expects, and keeps statements prepared. */
export function portableConnection(database: Database.Database): SqliteDatabase {
  for (const pragma of PRAGMAS) database.exec(`pragma ${pragma}`);
  const statements = new LRUCache<string, SqliteStatement>({ max: 200, memoMethod: prepare });

  function prepare(sql: string): SqliteStatement {
    // A deferred transaction that later writes fails at once if another process wrote first.
    const statement = database.prepare(sql === "begin" ? "begin immediate" : sql);
    return {
      reader: statement.columns().length > 0,
      all: (values) => statement.all(values.map(withoutNul)),
      // SQLite rolls back by itself on a full disk, and a second rollback would hide that error.
      run: (values) =>
        sql === "rollback" && !database.inTransaction
          ? { changes: 0, lastInsertRowid: 0 }
          : statement.run(values.map(withoutNul)),
      iterate: (values) => statement.iterate(values.map(withoutNul)),
    };
  }

  return { prepare: (sql) => statements.memo(sql), close: () => database.close() };
}
