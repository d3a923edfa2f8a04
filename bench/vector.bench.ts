import { join } from "node:path";
import { readQueries } from "../server/evals/search-eval";
import { withGraphBuiltLast } from "../server/knowledge/engines/pgvector";
import { normalised, quantised } from "../server/knowledge/index/quantise";
import { textToEmbed } from "../server/knowledge/index/sections";
import { replaceVectors } from "../server/knowledge/index/stored-vectors";
import { VECTOR_CANDIDATES, VectorSearch } from "../server/knowledge/search/vector-search";
import { chunksOf } from "../server/knowledge/text/chunks";
import { ownWords, plainText } from "../server/knowledge/text/markup";
import type { Store } from "../server/store/store";
import { rememberingEmbedder } from "./quality-embedder";
import { dot } from "./quality-peers";
import { ENGINES, prepare, withEmptyStoreOn } from "./search-databases";
import { type Options, percentile, readTopics, rounded, type Row, SIZES } from "./search-setup";
import { clusteredVector } from "./vector-data";

const QUERIES = 50;
const SHELVES = 100;
const ROWS_PER_WRITE = 200;
/** pgvector's index hands back 40 neighbours by default, and the peers filter those. */
const PEER_NEIGHBOURS = 40;

const shelfOf = (id: number): number => (id % SHELVES) + 1;

async function fill(store: Store, vectors: Float32Array[]): Promise<void> {
  for (let from = 0; from < vectors.length; from += ROWS_PER_WRITE) {
    const some = vectors.slice(from, from + ROWS_PER_WRITE).map((vector, i) => ({
      id: from + i,
      shelf: shelfOf(from + i),
      model: "bench",
      hashes: [],
      vectors: [quantised(vector)],
    }));
    const rest = { part: 0, tokens: 0, embedded_by: "bench" };
    const sections = some.map(({ id, shelf }) => ({ id, source_id: id, shelf, ...rest }));
    await store.db.insertInto("sections").values(sections).execute();
    await replaceVectors(store, some);
  }
}

async function searchOver(store: Store, vectors: Float32Array[]): Promise<VectorSearch> {
  await prepare(store.address, (it) =>
    it.engine === "postgres"
      ? withGraphBuiltLast(it.db, () => fill(it, vectors))
      : fill(it, vectors),
  );
  const search = new VectorSearch(store, "bench");
  while (await search.load());
  return search;
}

interface Question {
  vector: Float32Array;
  /** Every id, nearest first. */
  exactOrder: number[];
}

async function rowOf(search: VectorSearch, questions: Question[], readable: number): Promise<Row> {
  const shelves = Array.from({ length: readable }, (_, i) => i + 1);
  const times: number[] = [];
  let [ours, peers] = [0, 0];
  for (const { vector, exactOrder } of questions) {
    const startedAt = performance.now();
    const found = await search.search(vector, { shelves, count: VECTOR_CANDIDATES, alsoIds: [] });
    const best = [...found].sort((a, b) => b[1].cosines[0]! - a[1].cosines[0]!).slice(0, 10);
    times.push(performance.now() - startedAt);
    const exact = exactOrder.filter((id) => shelfOf(id) <= readable).slice(0, 10);
    ours += best.filter(([id]) => exact.includes(id)).length / exact.length;
    peers +=
      exactOrder.slice(0, PEER_NEIGHBOURS).filter((id) => exact.includes(id)).length / exact.length;
  }
  return {
    readable: `${readable}%`,
    "recall@10": rounded(ours / questions.length, 3),
    "p50 ms": percentile(times, 0.5),
    "recall@10, filtering afterwards": rounded(peers / questions.length, 3),
  };
}

async function measure(
  data: string,
  vectors: Float32Array[],
  queries: Float32Array[],
): Promise<Row[]> {
  const questions = queries.map((vector) => {
    const scores = vectors.map((other) => dot(vector, other));
    return { vector, exactOrder: [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!) };
  });
  const name = `${vectors.length} ${data}, ${queries[0]?.length} dimensions`;
  const rows: Row[] = [];
  for (const database of ENGINES) {
    await withEmptyStoreOn(database, async ({ store }) => {
      const search = await searchOver(store, vectors);
      for (const readable of [100, 10, 1]) {
        rows.push({ vectors: name, database, ...(await rowOf(search, questions, readable)) });
      }
    });
  }
  return rows;
}

async function measureReal(corpus: string, embeddings: string): Promise<Row[]> {
  const embedder = await rememberingEmbedder(embeddings);
  const embed = async (texts: string[]): Promise<Float32Array[]> =>
    (await embedder.embed(texts, { purpose: "index" })).map((vector) => normalised(vector!));
  const posts = [...(await readTopics(corpus)).values()].flat();
  const chunks = posts.flatMap(({ title, raw }) =>
    chunksOf(ownWords(raw)).map((chunk) => textToEmbed(title, plainText(chunk))),
  );
  const queries = (await readQueries(join(corpus, "queries.jsonl"))).slice(0, QUERIES * 4);
  const [vectors, queryVectors] = [
    await embed(chunks),
    await embed(queries.map(({ query }) => query)),
  ];
  await embedder.close();
  return measure("of the corpus", vectors, queryVectors);
}

/** Recall against exact search, when the audience may read all, a tenth or a hundredth. */
export default async function vector({ corpus, embeddings }: Options): Promise<Row[]> {
  const made = (count: number, from: number): Float32Array[] =>
    Array.from({ length: count }, (_, i) => clusteredVector(from + i));
  const rows: Row[] = [];
  for (const size of SIZES)
    rows.push(...(await measure("synthetic", made(size, 0), made(QUERIES, 1e9))));
  return corpus && embeddings ? [...rows, ...(await measureReal(corpus, embeddings))] : rows;
}
