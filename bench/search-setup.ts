import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CorpusPost, readCorpus } from "../server/knowledge/corpus";
import { type Base, openBase } from "../server/services";
import { parseEnvironment } from "../server/settings/environment";

export interface Options {
  /** A folder with posts.jsonl and queries.jsonl. */
  corpus?: string;
  /** The folder of a local embedding model. */
  embeddings?: string;
}

export type Row = Record<string, string | number>;

/** A million posts take about 15 minutes and 6 GB of disk, so they are measured on request. */
export const SIZES = (process.env["DOCENT_BENCH_POSTS"] ?? "10000,100000").split(",").map(Number);

export function openFolder(
  folder: string,
  variables: Record<string, string | undefined> = {},
): Promise<Base> {
  return openBase(
    parseEnvironment({ DOCENT_DATA: folder, DOCENT_LOG_LEVEL: "warn", ...variables }),
  );
}

/** Runs with an empty database, which is removed afterwards. */
export async function withEmptyStore<T>(
  use: (base: Base) => Promise<T>,
  variables?: Record<string, string | undefined>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "docent-bench-"));
  const base = await openFolder(folder, variables);
  try {
    return await use(base);
  } finally {
    await base.close();
    await rm(folder, { recursive: true });
  }
}

/** Each topic's posts, in the file's order. */
export async function readTopics(corpus: string): Promise<Map<number, CorpusPost[]>> {
  const topics = new Map<number, CorpusPost[]>();
  for await (const post of readCorpus(join(corpus, "posts.jsonl"))) {
    if (!topics.get(post.topic_id)?.push(post)) topics.set(post.topic_id, [post]);
  }
  return topics;
}

export const rounded = (value: number, digits = 1): number => Number(value.toFixed(digits));

export function percentile(values: number[], share: number): number {
  return rounded(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? NaN);
}

/** Numbers from 0 to 1, the same for the same seed. */
export function randomFrom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const more = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((more ^ (more >>> 15)) >>> 0) / 2 ** 32;
  };
}
