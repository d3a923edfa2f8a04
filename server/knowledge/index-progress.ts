import type { Embedder } from "../models/embeddings/embedder";
import type { Store } from "../store/store";
import { isNotEmbeddedBy } from "./index/stored-vectors";

export interface EmbeddingProgress {
  model: string;
  /** The share of the indexed text that is embedded, from 0 to 1. */
  done: number;
  /** A cautious estimate, which includes the posts that are still to be read. */
  tokensLeft: number;
  /** Undefined when the model's price is not known. */
  dollarsLeft?: number;
}

export interface IndexProgress {
  phase: "reading" | "embedding" | "ready";
  /** The share of this phase that is done, from 0 to 1. */
  done: number;
  posts: number;
  /** Undefined when embeddings are off. */
  embedding?: EmbeddingProgress;
  /** The phase and the figures in English, for a terminal or the log. */
  label: string;
  detail: string;
}

export type OnProgress = (progress: IndexProgress) => void;

/** Such as "Embedding: 25%". */
export const stepOf = ({ label, done }: IndexProgress): string =>
  `${label}: ${Math.floor(done * 100)}%`;

/** `read` is the share of the posts that has been read. */
export async function measureProgress(
  store: Store,
  embedder: Embedder | undefined,
  read: number,
): Promise<IndexProgress> {
  const posts = await countPosts(store);
  const embedding = embedder && (await measureEmbedding(store, embedder, read));
  const done = read < 1 ? read : (embedding?.done ?? 1);
  const phase = read < 1 ? "reading" : done < 1 ? "embedding" : "ready";
  const label = read < 1 || !embedding ? "Reading posts" : "Embedding";
  const detail = `${posts.toLocaleString("en")} posts${costOf(embedding)}`;
  return { phase, done, posts, embedding, label, detail };
}

/** Measuring reads whole indexes, so it is done only a few times a second, and at the end. */
export function progressReporter(
  measure: () => Promise<IndexProgress>,
  onProgress: OnProgress | undefined,
): (isLast?: boolean) => Promise<void> {
  let nextAt = 0;
  return async (isLast = false) => {
    if (!onProgress || (!isLast && performance.now() < nextAt)) return;
    onProgress(await measure());
    nextAt = performance.now() + 250;
  };
}

async function countPosts({ db }: Store): Promise<number> {
  const entries = db.selectFrom("entries").select((eb) => eb.fn.countAll<number>().as("count"));
  // Counting with a condition reads every row that meets it, and documents have the fewer.
  const all = await entries.executeTakeFirstOrThrow();
  return all.count - (await entries.where("id", "<", 0).executeTakeFirstOrThrow()).count;
}

async function measureEmbedding(
  { db }: Store,
  { model, price }: Embedder,
  read: number,
): Promise<EmbeddingProgress> {
  const tokens = db
    .selectFrom("sections")
    .select((eb) => eb.fn.sum<number | null>("tokens").as("sum"));
  const all = (await tokens.executeTakeFirst())?.sum ?? 0;
  const waiting = (await tokens.where(isNotEmbeddedBy(model)).executeTakeFirst())?.sum ?? 0;
  const tokensLeft = Math.round(waiting + (read > 0 ? all / read - all : 0));
  const dollarsLeft = price === undefined ? undefined : (tokensLeft * price) / 1e6;
  return { model, done: 1 - waiting / (all || 1), tokensLeft, dollarsLeft };
}

function costOf(embedding: EmbeddingProgress | undefined): string {
  if (!embedding?.tokensLeft) return "";
  const tokens = embedding.tokensLeft.toLocaleString("en", { notation: "compact" });
  const cents = Math.ceil((embedding.dollarsLeft ?? 0) * 100);
  return `, ${tokens} tokens to embed${cents > 0 ? ` (about $${(cents / 100).toFixed(2)})` : ""}`;
}
