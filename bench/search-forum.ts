import { createHash } from "node:crypto";
import { join } from "node:path";
import { readQueries } from "../server/evals/search-eval";
import type { SourceUpdate } from "../server/knowledge/index/updates";
import type { Embedder } from "../server/models/embeddings/embedder";
import { randomFrom, readTopics } from "./search-setup";
import { clusteredVector } from "./vector-data";

export const CATEGORIES = 20;

export interface Sample {
  topics: { title: string; posts: string[] }[];
  questions: string[];
}

const seedOf = (text: string): number =>
  createHash("md5").update(text).digest().readUInt32BE() >>> 1;

/** Costs no time to speak of. Texts under one title fall into one cluster. */
export const instantEmbedder: Embedder = {
  model: "bench",
  batchSize: 256,
  price: 0,
  embed: (texts) =>
    Promise.resolve(
      texts.map((text) => clusteredVector(seedOf(text), seedOf(text.split("\n")[0]!))),
    ),
  close: () => Promise.resolve(),
};

/** Made-up words, as unevenly common as real ones once stop words are gone. */
function madeUpSample(): Sample {
  const random = randomFrom(1);
  const words = (count: number): string =>
    Array.from({ length: count }, () => `w${Math.floor(30 * 1000 ** random()).toString(36)}`).join(
      " ",
    );
  const topic = (): Sample["topics"][number] => ({
    title: words(6),
    posts: Array.from({ length: 1 + Math.floor(random() * 7) }, () =>
      words(20 + Math.floor(random() * 200)),
    ),
  });
  return {
    topics: Array.from({ length: 5000 }, topic),
    questions: Array.from({ length: 300 }, () => words(6)),
  };
}

export async function sampleOf(corpus: string | undefined): Promise<Sample> {
  if (!corpus) return madeUpSample();
  const topics = [...(await readTopics(corpus)).values()];
  const queries = await readQueries(join(corpus, "queries.jsonl"));
  return {
    topics: topics.map((posts) => ({ title: posts[0]!.title, posts: posts.map(({ raw }) => raw) })),
    questions: queries.slice(0, 300).map(({ query }) => query),
  };
}

/** Repeats the sample under new titles, so that each word stays as common as it really is. */
export function* topicsOf(
  { topics }: Sample,
  postCount: number,
  firstId = 1,
): Generator<Required<SourceUpdate>> {
  for (let id = firstId, postId = firstId; postId < firstId + postCount; id++) {
    const { title, posts } = topics[id % topics.length]!;
    yield {
      id,
      details: { shelf: (id % CATEGORIES) + 1, title: `${title} ${id}` },
      entries: posts.map((markdown, i) => ({ id: postId++, position: i + 1, markdown })),
      gone: [],
    };
  }
}
