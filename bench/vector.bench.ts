import { join } from "node:path";
import { readQueries } from "../server/evals/search-eval";
import { normalised, quantised } from "../server/knowledge/index/quantise";
import { textToEmbed } from "../server/knowledge/index/sections";
import { VECTOR_CANDIDATES, VectorSearch } from "../server/knowledge/search/vector-search";
import { chunksOf } from "../server/knowledge/text/chunks";
import { ownWords, plainText } from "../server/knowledge/text/markup";
import type { Store } from "../server/store/store";
import { rememberingEmbedder } from "./quality-embedder";
import { dot } from "./quality-peers";
import {
  type Options,
  percentile,
  readTopics,
  rounded,
  type Row,
  withEmptyStore,
} from "./search-setup";
import { clusteredVector } from "./vector-data";

const QUERIES = 50;
const SHELVES = 100;
/** pgvector's index hands back 40 neighbours by default, and the peers filter those. */
const PEER_NEIGHBOURS = 40;

const shelfOf = (id: number): number => (id % SHELVES) + 1;

function store({ db }: Store, vectors: Float32Array[]): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    for (const [id, vector] of vectors.entries()) {
      await transaction
        .insertInto("sections")
        .values({ id, source_id: id, part: 0, shelf: shelfOf(id), tokens: 0, embedded_by: "bench" })
        .execute();
      const row = { section_id: id, model: "bench", dimensions: vector.length, hashes: "[]" };
      await transaction
        .insertInto("section_vectors")
        .values({ ...row, vectors: Buffer.from(quantised(vector).buffer) })
        .execute();
    }
  });
}

function measure(data: string, vectors: Float32Array[], queries: Float32Array[]): Promise<Row[]> {
  return withEmptyStore(async (base) => {
    await store(base.store, vectors);
    const search = new VectorSearch(base.store, "bench");
    while (await search.load());
    const exactOrders = queries.map((query) => {
      const scores = vectors.map((vector) => dot(query, vector));
      return [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!);
    });
    const rows: Row[] = [];
    for (const readable of [100, 10, 1]) {
      const shelves = Array.from({ length: readable }, (_, i) => i + 1);
      const isReadable = (id: number): boolean => shelfOf(id) <= readable;
      const times: number[] = [];
      let [ours, peers] = [0, 0];
      for (const [i, query] of queries.entries()) {
        const startedAt = performance.now();
        const found = await search.search(query, {
          shelves,
          count: VECTOR_CANDIDATES,
          alsoIds: [],
        });
        const best = [...found].sort((a, b) => b[1].cosines[0]! - a[1].cosines[0]!).slice(0, 10);
        times.push(performance.now() - startedAt);
        const exact = exactOrders[i]!.filter(isReadable).slice(0, 10);
        ours += best.filter(([id]) => exact.includes(id)).length / exact.length;
        peers +=
          exactOrders[i]!.slice(0, PEER_NEIGHBOURS).filter((id) => exact.includes(id)).length /
          exact.length;
      }
      rows.push({
        vectors: `${vectors.length} ${data}, ${queries[0]?.length} dimensions`,
        readable: `${readable}%`,
        "recall@10": rounded(ours / queries.length, 3),
        "p50 ms": percentile(times, 0.5),
        "recall@10, filtering afterwards": rounded(peers / queries.length, 3),
      });
    }
    return rows;
  });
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
  const rows = await measure("synthetic", made(100_000, 0), made(QUERIES, 1_000_000));
  return corpus && embeddings ? [...rows, ...(await measureReal(corpus, embeddings))] : rows;
}
