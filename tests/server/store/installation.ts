import { execFile, execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Kysely } from "kysely";
import { onTestFinished } from "vitest";
import { openStore, sqliteFileIn, type Store, type StorePlace } from "../../../server/store/store";
import { temporaryStorage } from "../../support/database";
import { temporaryFolder } from "../knowledge/support";

const FOLDER = join(import.meta.dirname, "released");

const versionsWith = (ending: string) =>
  readdirSync(FOLDER)
    .filter((name) => name.endsWith(ending))
    .map((name) => name.replace(ending, ""));

/** Each was written by that version's own server, in a few conversations on the sandbox. */
export const RELEASED = versionsWith(".db.gz");
/** The same on PostgreSQL, as `docent backup` wrote it. */
export const ARCHIVED = versionsWith(".dump.gz");

export async function releasedInstallation(version: string) {
  const folder = await temporaryFolder();
  writeFileSync(sqliteFileIn(folder), gunzipSync(readFileSync(join(FOLDER, `${version}.db.gz`))));
  return { DOCENT_DATA: folder };
}

export async function restoredInstallation(version: string) {
  const place = await temporaryStorage();
  const file = join(place.DOCENT_DATA, "backup");
  writeFileSync(file, gunzipSync(readFileSync(join(FOLDER, `${version}.dump.gz`))));
  execFileSync("pg_restore", [
    "--no-owner",
    "--single-transaction",
    "-d",
    place.DATABASE_URL!,
    file,
  ]);
  return place;
}

export async function opened(place: StorePlace) {
  const store = await openStore(place);
  onTestFinished(() => store.db.destroy());
  return store;
}

export const untyped = ({ db }: Store) => db as unknown as Kysely<Record<string, object>>;

/** The tables whose form is the same on both engines. */
export async function portableTables({ db }: Store) {
  const tables = await db.introspection.getTables();
  return tables.filter(({ name }) => !/^(section_|leases)/.test(name));
}

/** Every row of those tables, in no order. */
export async function contentsOf(store: Store) {
  const contents: Record<string, Set<object>> = {};
  for (const { name } of await portableTables(store)) {
    contents[name] = new Set(await untyped(store).selectFrom(name).selectAll().execute());
  }
  return contents;
}

export function docent(args: string[], variables: StorePlace) {
  const options = { cwd: variables.DOCENT_DATA, env: { PATH: process.env.PATH, ...variables } };
  return new Promise<{ code: unknown; stderr: string }>((done) =>
    execFile(process.execPath, [resolve("bin/docent.mjs"), ...args], options, (error, _, stderr) =>
      done({ code: error?.code ?? 0, stderr }),
    ),
  );
}
