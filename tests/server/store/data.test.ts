import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { openServices } from "../../../server/services";
import { parseEnvironment } from "../../../server/settings/environment";
import { Settings } from "../../../server/settings/settings";
import { writeState } from "../../../server/store/state";
import {
  addressOf,
  connect,
  openStore,
  sqliteFileIn,
  type StorePlace,
} from "../../../server/store/store";
import { engine, newDatabase, temporaryStorage } from "../../support/database";
import { openForum } from "../../support/forum";
import { emptyBase, temporaryFolder, titles } from "../knowledge/support";
import {
  ARCHIVED,
  contentsOf,
  docent,
  opened,
  portableTables,
  RELEASED,
  releasedInstallation,
  restoredInstallation,
  untyped,
} from "./installation";

async function emptyDatabase() {
  const { url, drop } = await newDatabase();
  onTestFinished(drop);
  return url;
}

async function expectLemonsIn(place: StorePlace) {
  const forum = await openForum();
  const services = await openServices(parseEnvironment({ ...place, DISCOURSE_URL: forum.url }));
  onTestFinished(() => services.close().then(forum.close));
  await services.map.refresh({ priority: "reply" });
  expect(services.settings.current.access.low.weeklyQuestions).toBe(7);
  expect(await titles(services.knowledge, "water soil")).toEqual(["Watering a lemon tree indoors"]);
  expect(await titles(services.knowledge, "密码")).toHaveLength(1);
}

test("every version in the changelog has its stored databases", () => {
  const versions = readFileSync("CHANGELOG.md", "utf8").match(/(?<=^## )\d\S*/gm);
  expect(new Set(RELEASED)).toEqual(new Set(versions));
  // The first ran on SQLite alone.
  expect(new Set(["0.1.0", ...ARCHIVED])).toEqual(new Set(versions));
});

const [stored, installationOf] =
  engine === "sqlite" ? [RELEASED, releasedInstallation] : [ARCHIVED, restoredInstallation];

test.each(stored)("a database of %s opens whole", async (version) => {
  const place = await installationOf(version);
  const old = connect(addressOf(place));
  const before = await contentsOf(old).finally(() => old.db.destroy());
  expect(before.exchanges!.size).toBe(2);
  // `charges` has since taken over what this column was for.
  for (const row of before.inbox!) delete (row as { tier?: string }).tier;
  expect(await contentsOf(await opened(place))).toMatchObject(before);
  await expectLemonsIn(place);
});

test("stored values of settings that are gone do not stop a database from opening", async () => {
  const place = await temporaryStorage();
  const { db } = await opened(place);
  const overrides = JSON.stringify({
    agent: { blocked: { refusal: "Not here, %{name}.", similarity: 0.5 } },
    knowledge: { boostAccepted: false },
    texts: { ja: { server: { cut_short: "途中です。" } } },
  });
  await db.insertInto("settings").values({ id: 1, revision: 1, overrides }).execute();
  await sql`delete from kysely_migration where name = '0007-settings'`.execute(db);
  const settings = await Settings.open(await opened(place));
  expect(settings.current.agent.blocked).toEqual({ examples: [], similarity: 0.5 });
  expect(settings.textsIn("ja")("server.blocked")).toBe("Not here, {name}.");
  expect(settings.textsIn("ja")("server.cut_short")).toBe("途中です。");
});

test("a database of a newer version is refused", async () => {
  const place = await temporaryStorage();
  const { db } = await opened(place);
  await sql`insert into kysely_migration values ('9999-future', '2099-01-01')`.execute(db);
  await expect(openStore(place)).rejects.toThrow("a newer version of Docent");
});

test("text that the engines treat differently is stored and read alike", async () => {
  const store = await opened(await temporaryStorage());
  const row = { id: "a", member_id: 2 ** 40, title: "🍋 \0 half \ud83c", updated_at: Date.now() };
  await store.db.insertInto("conversations").values(row).execute();
  expect(await store.db.selectFrom("conversations").selectAll().execute()).toEqual([
    { ...row, title: "🍋  half \ufffd" },
  ]);
});

test("a backup taken during writes is one moment's data, and restores", async () => {
  const place = await temporaryStorage();
  if (place.DATABASE_URL) place.DATABASE_URL += "?options=-c%20work_mem%3D8MB";
  const store = await opened(place);
  let isWriting = true;
  const writing = (async () => {
    for (let round = 0; isWriting; round++) {
      await store.db.transaction().execute(async (db) => {
        await writeState({ db }, "round", round);
        await db
          .insertInto("used_nonces")
          .values({ nonce: `${round}`, expires_at: 0 })
          .execute();
      });
      await new Promise((done) => setTimeout(done, 2));
    }
  })();
  const file = join(await temporaryFolder(), "backup");
  expect((await docent(["backup", file], place)).code).toBe(0);
  isWriting = false;
  await writing;
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await docent(["backup", file], place)).stderr).toContain("already exists");

  const restored = await temporaryStorage();
  const url = restored.DATABASE_URL;
  if (url) execFileSync("pg_restore", ["--no-owner", "--single-transaction", "-d", url, file]);
  else renameSync(file, sqliteFileIn(restored.DOCENT_DATA));
  const { state, used_nonces } = await contentsOf(await opened(restored));
  expect(state).toEqual(new Set([{ key: "round", value: `${used_nonces!.size - 1}` }]));
});

describe.runIf(engine === "postgres")("docent migrate", () => {
  test.each(RELEASED)("moves every row and the index of %s", async (version) => {
    const place = await releasedInstallation(version);
    const source = await opened(place);
    // A table that the stored database leaves empty could be forgotten unnoticed.
    const { id } = await source.db
      .selectFrom("conversations")
      .select("id")
      .executeTakeFirstOrThrow();
    const sparse = await contentsOf(source);
    for (const { name, columns } of await portableTables(source)) {
      const row = columns.map((it) => [it.name, /text/i.test(it.dataType) ? id : 1]);
      if (sparse[name]!.size > 0) continue;
      await untyped(source).insertInto(name).values(Object.fromEntries(row)).execute();
    }
    const before = await contentsOf(source);
    await source.db.destroy();

    const moved = { ...place, DATABASE_URL: await emptyDatabase() };
    await expect(openStore(moved)).rejects.toThrow("Run `docent migrate`");
    expect(await docent(["migrate"], moved)).toMatchObject({ code: 0 });
    expect(readdirSync(place.DOCENT_DATA)).toEqual(["docent.db.moved"]);
    const target = await opened(moved);
    expect(await contentsOf(target)).toMatchObject(before);
    const document = { location: "new", groups: "[]", added_at: 0 };
    await target.db.insertInto("documents").values(document).execute();
    await expectLemonsIn(moved);
  });

  test("refuses a database in use and a running server, and changes nothing", async () => {
    const place = await releasedInstallation(RELEASED[0]!);
    const other = await emptyBase();
    await other.settings.update({ paused: true });
    const occupied = await docent(["migrate"], { ...place, DATABASE_URL: other.store.address });
    expect(occupied.stderr).toContain("already holds an installation");

    const lease = { name: "job", holder: "a server", until: Date.now() + 60_000 };
    await (await opened(place)).db.insertInto("leases").values(lease).execute();
    const running = await docent(["migrate"], { ...place, DATABASE_URL: await emptyDatabase() });
    expect(running.stderr).toContain("Stop it first");
    expect(existsSync(sqliteFileIn(place.DOCENT_DATA))).toBe(true);
  });

  test("processes that start together create the tables once", async () => {
    const place = await temporaryStorage();
    const stores = await Promise.all([1, 2, 3, 4].map(() => opened(place)));
    expect((await contentsOf(stores[3]!)).settings).toEqual(new Set());
  });
});
