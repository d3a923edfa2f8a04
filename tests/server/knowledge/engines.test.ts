import { createHash } from "node:crypto";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { randomFrom } from "../../../bench/search-setup";
import { fixedCode } from "../../../server/knowledge/engines/fixed-code";
import { PgvectorNeighbours } from "../../../server/knowledge/engines/pgvector";
import { TsvectorMatcher } from "../../../server/knowledge/engines/tsvector";
import { normalised, quantised } from "../../../server/knowledge/index/quantise";
import { replaceVectors } from "../../../server/knowledge/index/stored-vectors";
import { VectorSearch } from "../../../server/knowledge/search/vector-search";
import { engine } from "../../support/database";
import { emptyBase, libraryOf, startEmbeddings, titles, type Topic } from "./support";

const random = randomFrom(5);
const vectorOf = (length: number) => normalised(Array.from({ length }, () => random() - 0.5));
const near = (vector: Float32Array) =>
  normalised(vectorOf(vector.length).map((it, i) => vector[i]! + it / 2));
const SHELVES = Array.from({ length: 10 }, (_, shelf) => shelf);

/** Section `i` has vector `i`, and is on the shelf of its last digit. */
async function storeOf(vectors: Float32Array[]) {
  const { store } = await emptyBase();
  const rest = { part: 0, tokens: 0, embedded_by: "m" };
  const sections = vectors.map((_, id) => ({ id, source_id: id, shelf: id % 10, ...rest }));
  await store.db.insertInto("sections").values(sections).execute();
  await replaceVectors(
    store,
    sections.map((it) => ({
      ...it,
      model: "m",
      hashes: [],
      vectors: [quantised(vectors[it.id]!)],
    })),
  );
  return store;
}

test.each([384, 1000, 3072, 4096])(
  "vectors of %i dimensions are found on their shelves",
  async (length) => {
    const vectors = Array.from({ length: 200 }, () => vectorOf(length));
    const search = new VectorSearch(await storeOf(vectors), "m");
    while (await search.load());
    const find = async (id: number, shelves: number[]) => [
      ...(await search.search(near(vectors[id]!), { shelves, count: 3, alsoIds: [] })).keys(),
    ];
    for (const id of [0, 77, 199]) {
      const found = await find(id, SHELVES);
      expect(found).toContain(id);
      expect(found.length).toBeLessThan(10);
      expect(new Set((await find(id, [4])).map((it) => it % 10))).toEqual(new Set([4]));
    }
  },
);

test.runIf(engine === "postgres")("the graph is walked within the filter", async () => {
  const vectors = Array.from({ length: 600 }, () => vectorOf(64));
  const { db } = await storeOf(vectors);
  // Without these, the planner would not use the graph for a table this small.
  await sql`drop index codes_by_shelf`.execute(db);
  await sql`set enable_seqscan = off`.execute(db);
  const neighbours = new PgvectorNeighbours(db, "m", 0);
  for (const id of [4, 304, 594]) {
    const found = await neighbours.nearest(near(vectors[id]!), [4], 8);
    expect(found[0]).toBe(id);
    expect(found.map((it) => it % 10)).toEqual(Array(13).fill(4));
  }
  await sql`select pg_stat_force_next_flush()`.execute(db);
  const { rows } = await sql`
    select idx_scan from pg_stat_user_indexes where indexrelname = 'codes_by_distance'`.execute(db);
  expect(rows).toEqual([{ idx_scan: 3 }]);
});

test.runIf(engine === "postgres")("an edit replaces only its own code", async () => {
  const base = await emptyBase((await startEmbeddings()).variables);
  async function codesOf(...posts: string[]) {
    await libraryOf([["My car", ...posts]], base);
    const { rows } = await sql<{ ctid: string }>`select ctid from section_codes`.execute(
      base.store.db,
    );
    return rows.map(({ ctid }) => ctid);
  }
  const before = await codesOf("It is red.", "Nice colour.", "Sold.");
  const after = await codesOf("It is blue.", "Nice colour.");
  expect([before.length, after.length]).toEqual([3, 2]);
  expect(after.filter((row) => before.includes(row))).toHaveLength(1);
});

test.runIf(engine === "postgres")(
  "only a common term's count is estimated, from a recent sample",
  async () => {
    const base = await emptyBase();
    const { db } = base.store;
    const topics = Array.from({ length: 1000 }, (_, i): Topic => [
      `n${i}`,
      i < 800 ? "fig" : "plum",
    ]);
    await libraryOf(topics, base);
    await sql`alter table section_words set (autovacuum_enabled = false)`.execute(db);
    await sql`analyze section_words`.execute(db);
    async function countsUpTo(last: number) {
      await sql`delete from section_words where source_id > ${last}`.execute(db);
      const matcher = new TsvectorMatcher(db);
      return [await matcher.count("fig"), await matcher.count("plum")];
    }
    expect(await countsUpTo(950)).toEqual([760, 150]);
    expect(await countsUpTo(850)).toEqual([800, 50]);
  },
);

test("codes stay as they were stored", () => {
  const code = fixedCode(Array.from({ length: 384 }, (_, i) => (i % 7) - 3));
  expect(createHash("sha256").update(code).digest("hex").slice(0, 16)).toMatchInlineSnapshot(
    `"81d197ac15ea1beb"`,
  );
});

test("a topic of huge posts with no word twice, or with one word only, is indexed", async () => {
  const han = () => String.fromCodePoint(0x4e00 + Math.floor(random() * 20_000));
  const noise = Array.from({ length: 5 }, () => Array.from({ length: 30_000 }, han).join(""));
  const library = await libraryOf([
    ["Noise", ...noise],
    ["Echo", "again and over ".repeat(20_000)],
  ]);
  expect([await titles(library, "noise"), await titles(library, "over")]).toEqual([
    ["Noise"],
    ["Echo"],
  ]);
});
