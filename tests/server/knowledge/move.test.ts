import { expect, test } from "vitest";
import { moveSearchIndex } from "../../../server/knowledge/index/move";
import { termsOf } from "../../../server/knowledge/text/words";
import { openSearchIndex } from "../../../server/knowledge/index/search-index";
import { engine } from "../../support/database";
import { emptyBase, libraryOf, search, startEmbeddings, titles, type Topic } from "./support";

const FRUIT = ["apple", "pear", "quince", "plum", "fig", "lime", "kiwi"];
const TOPICS: Topic[] = [
  ["Selling my car", "It has new tyres.", ...Array<string>(30).fill("Still for sale?")],
  ["账户问题", "如何重置用户密码？"],
  ...Array.from({ length: 230 }, (_, i): Topic => [
    `Note ${FRUIT[i % 7]} n${i}`,
    `${FRUIT[i % 5]} `.repeat(1 + (i % 4)) + "filler ".repeat(i),
  ]),
];

test.runIf(engine === "postgres")(
  "an index moved from SQLite gives the same scores and passages, with nothing embedded again",
  async () => {
    const { variables, embedded } = await startEmbeddings();
    const from = await emptyBase({ ...variables, DATABASE_URL: "" });
    const to = await emptyBase(variables);
    expect([from.store.engine, to.store.engine]).toEqual(["sqlite", "postgres"]);
    const before = await libraryOf(TOPICS, from);
    embedded.length = 0;
    await to.store.db.transaction().execute(async (db) => {
      for (const table of ["sources", "entries", "sections"] as const) {
        const rows = await from.store.db.selectFrom(table).selectAll().execute();
        await db.insertInto(table).values(rows).execute();
      }
      await moveSearchIndex(from.store, { ...to.store, db });
    });
    const after = await libraryOf(TOPICS, to);
    expect(embedded).toEqual([]);
    expect(await titles(after, "automobile")).toEqual(["Selling my car"]);
    for (const question of ["密码", "tyres", "n77"]) {
      expect(await search(after, question)).toEqual(await search(before, question));
    }

    const terms = termsOf("apple quince kiwi");
    const query = { terms, contextTerms: ["fig"], shelves: [1], excludeSourceIds: [], limit: 5 };
    const [expected, found] = await Promise.all(
      [from, to].map(async ({ store }) => {
        const index = openSearchIndex(store, undefined);
        return (await index.call("byWords", query).finally(() => index.close())).hits;
      }),
    );
    expect(expected!.length).toBeGreaterThan(100);
    expect(found).toEqual(expected!.map((it) => ({ ...it, score: expect.closeTo(it.score, 6) })));
  },
);
