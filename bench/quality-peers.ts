import type { CorpusPost } from "../server/knowledge/corpus";
import { normalised } from "../server/knowledge/index/quantise";
import type { Embedder } from "../server/models/embeddings/embedder";

export type Method = (query: string) => number[] | Promise<number[]>;

const RANK_FUSION_OFFSET = 60;
/** Far more than the 256 tokens that are embedded, and it spares tokenising the rest. */
const MOST_CHARACTERS = 4000;

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
  return sum;
}

async function exactSearch(
  embedder: Embedder,
  texts: [topicId: number, text: string][],
): Promise<Method> {
  const embed = async (text: string): Promise<Float32Array> =>
    normalised((await embedder.embed([text.slice(0, MOST_CHARACTERS)], { purpose: "index" }))[0]!);
  const rows: { id: number; vector: Float32Array }[] = [];
  for (const [id, text] of texts) rows.push({ id, vector: await embed(text) });
  return async (query) => {
    const unit = await embed(query);
    const scored = rows.map(({ id, vector }) => ({ id, score: dot(unit, vector) }));
    return [
      ...new Set(
        scored
          .sort((a, b) => b.score - a.score)
          .slice(0, 100)
          .map(({ id }) => id),
      ),
    ];
  };
}

function rankFused(methods: Method[]): Method {
  return async (query) => {
    const scores = new Map<number, number>();
    for (const method of methods) {
      (await method(query)).forEach((id, rank) =>
        scores.set(id, (scores.get(id) ?? 0) + 1 / (RANK_FUSION_OFFSET + rank + 1)),
      );
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
  };
}

/** The other bots' methods, written again and given an exact search. */
export async function peerMethods(
  topics: Map<number, CorpusPost[]>,
  embedder: Embedder,
  keywords: Method,
): Promise<Record<string, Method>> {
  const byTopic = await exactSearch(
    embedder,
    [...topics].map(([id, posts]) => {
      const { title, category, tags } = posts[0]!;
      return [id, [title, category, tags.join(", "), ...posts.map(({ raw }) => raw)].join("\n\n")];
    }),
  );
  const byPost = await exactSearch(
    embedder,
    [...topics.values()].flat().map((post) => [post.topic_id, post.raw]),
  );
  return {
    "Discourse AI's method: one vector a topic": byTopic,
    "The same, rank-fused with keywords": rankFused([byTopic, keywords]),
    "discourse-chatbot's method: one vector a post": byPost,
  };
}
