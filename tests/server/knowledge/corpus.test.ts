import { expect, test } from "vitest";
import { evaluateSearch, readQueries } from "../../../server/evals/search-eval";
import { scoreRankings } from "../../../server/evals/search-scores";
import { readCorpus } from "../../../server/knowledge/corpus";
import { corpusText, emptyBase, fileWith, libraryOf, search, titles } from "./support";

const CLEAN = corpusText([["Title", "First", "Second"]]);

async function postsIn(content: string | Uint8Array) {
  const posts = [];
  for await (const post of readCorpus(await fileWith(content))) posts.push(post);
  return posts;
}

test("a byte order mark, CRLF and empty lines change nothing", async () => {
  const posts = await postsIn(`\ufeff${CLEAN.replaceAll("\n", "\r\n\r\n")}\r\n`);
  expect(posts).toHaveLength(2);
  expect(posts).toEqual(await postsIn(CLEAN));
});

test.each([
  [`${CLEAN}\n{"id":`, /line 3: each line must be one JSON object/],
  [`[${CLEAN.replace("\n", ",")}]`, /line 1: each line must be one JSON object/],
  [CLEAN.replace('"raw"', '"text"'), /line 1: raw: .*expected string/],
  [`${CLEAN}\n${CLEAN}`, /line 3: an earlier post also has the id 1000/],
  [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), /line 1: this is not UTF-8/],
  ["\n", /holds no posts/],
])("a faulty file is refused with its cause, %#", async (content, message) => {
  await expect(postsIn(content)).rejects.toThrow(message);
});

test("only a web address is taken as a post's source", async () => {
  const library = await libraryOf([
    ["One", { raw: "apple", source_url: "https://example.com/1" }],
    ["Two", { raw: "pear", source_url: "javascript:alert(1)" }],
  ]);
  expect(await search(library, "apple")).toMatchObject([{ url: "https://example.com/1" }]);
  expect(await search(library, "pear")).toMatchObject([{ url: "/t/2/1" }]);
});

test("a second corpus replaces the first", async () => {
  const base = await emptyBase();
  await libraryOf(
    [
      ["One", "apple"],
      ["Two", "pear"],
    ],
    base,
  );
  const library = await libraryOf([["One", "quince"]], base);
  expect([await titles(library, "apple pear"), await titles(library, "quince")]).toEqual([
    [],
    ["One"],
  ]);
});

test("scores follow their definitions", () => {
  const tooDeep = { found: [...Array(11).keys()], relevant: [10] };
  expect(scoreRankings([{ found: [5, 1, 6, 2], relevant: [1, 2, 3] }, tooDeep])).toEqual({
    queries: 2,
    "recall@10": 0.3333,
    "mrr@10": 0.25,
    // (1/log2(3) + 1/log2(5)) / (1 + 1/log2(3) + 1/2), halved.
    "ndcg@10": 0.2491,
  });
});

test("an evaluation leaves out the topic that a query came from", async () => {
  const library = await libraryOf([
    ["Apple pie", "apple pie"],
    ["Baking", "An apple pie takes an hour."],
  ]);
  const lines = [
    { query: "apple pie", relevant_topic_ids: [2], exclude_topic_id: 1 },
    { query: "volcano", relevant_topic_ids: [1] },
  ];
  const queries = await readQueries(
    await fileWith(lines.map((it) => JSON.stringify(it)).join("\n")),
  );
  expect(await evaluateSearch(library, queries)).toMatchObject({ "mrr@10": 0.5, answered: 0.5 });
});
