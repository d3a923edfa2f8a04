import { join } from "node:path";
import { type LabelledQuery, readQueries, topicsFound } from "../server/evals/search-eval";
import { type Ranking, scoreRankings } from "../server/evals/search-scores";
import { openCorpusLibrary } from "../server/knowledge/corpus-library";
import { rememberingEmbedder } from "./quality-embedder";
import { OFF_TOPIC, OFF_TOPIC_POSTS } from "./quality-off-topic";
import { peerMethods } from "./quality-peers";
import { plainKeywordSearch } from "./search-baseline";
import { ENGINES, withEmptyStoreOn } from "./search-databases";
import { type Options, readTopics, rounded, type Row } from "./search-setup";

/** As the model was trained, and as the peers' published figures were taken. */
const PEER_TOKENS = 256;

type Find = (query: string, excluded: number[]) => number[] | Promise<number[]>;

async function rowOf(method: string, find: Find, queries: LabelledQuery[]): Promise<Row> {
  const rankings: Ranking[] = [];
  for (const { query, relevant_topic_ids: relevant, exclude_topic_id: own } of queries) {
    const found = await find(query, own ? [own] : []);
    rankings.push({ found: found.filter((id) => id !== own), relevant });
  }
  async function shareFound(questions: string[]): Promise<number> {
    let count = 0;
    for (const question of questions) if ((await find(question, [])).length > 0) count++;
    return rounded(count / questions.length, 3);
  }
  const { queries: count, ...scores } = scoreRankings(rankings);
  return {
    method,
    ...scores,
    "finds a source": rounded(rankings.filter(({ found }) => found.length > 0).length / count, 3),
    "for an off-topic question": await shareFound(OFF_TOPIC),
    "for an off-topic post": await shareFound(OFF_TOPIC_POSTS),
  };
}

async function docentRows(
  corpus: string,
  queries: LabelledQuery[],
  embeddings?: string,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const engine of ENGINES) {
    const method = `Docent, ${embeddings ? "hybrid" : "keywords alone"}, ${engine}`;
    const embedder = embeddings ? await rememberingEmbedder(embeddings) : undefined;
    await withEmptyStoreOn(engine, async (base) => {
      const library = await openCorpusLibrary(join(corpus, "posts.jsonl"), { ...base, embedder });
      const find: Find = (query, excluded) => topicsFound(library, query, excluded);
      rows.push(await rowOf(method, find, queries).finally(() => library.close()));
    });
  }
  return rows;
}

/** Search quality on a labelled corpus, and how often a source is found when there is none. */
export default async function quality({ corpus, embeddings }: Options): Promise<Row[]> {
  if (!corpus) return [{ skipped: "It needs a labelled corpus: give --corpus FOLDER." }];
  const queries = await readQueries(join(corpus, "queries.jsonl"));
  const topics = await readTopics(corpus);
  const keywords = plainKeywordSearch(
    [...topics].map(([id, posts]) => [
      id,
      [posts[0]?.title, ...posts.map(({ raw }) => raw)].join("\n"),
    ]),
  );
  const rows = [
    await rowOf("Plain FTS5", keywords, queries),
    ...(await docentRows(corpus, queries)),
  ];
  if (!embeddings) return rows;
  const peerEmbedder = await rememberingEmbedder(embeddings, PEER_TOKENS);
  for (const [name, find] of Object.entries(await peerMethods(topics, peerEmbedder, keywords))) {
    rows.push(await rowOf(name, find, queries));
  }
  await peerEmbedder.close();
  return [...rows, ...(await docentRows(corpus, queries, embeddings))];
}
