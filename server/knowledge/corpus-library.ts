import { UsageError } from "../failure";
import type { Log } from "../log";
import { openEmbedder } from "../models/embeddings/choice";
import type { Embedder } from "../models/embeddings/embedder";
import type { Meter } from "../models/meter";
import type { Environment } from "../settings/environment";
import type { Settings } from "../settings/settings";
import type { Store } from "../store/store";
import { type CorpusPost, readCorpus } from "./corpus";
import { FEED_KEY } from "./crawl/feed";
import { embedMissing } from "./embedding";
import { measureProgress, type OnProgress, progressReporter } from "./index-progress";
import { openSearchIndex, type SearchIndex } from "./index/search-index";
import type { SourceUpdate } from "./index/updates";
import type { Library } from "./passage";
import { passagesOf } from "./passages";
import { Retriever } from "./retriever";
import { NO_BOOSTS } from "./search/boosts";

/** Every post of a corpus is public, so one category holds them all. */
const SHELF = 1;
const POSTS_PER_WRITE = 1000;

export interface CorpusParts {
  store: Store;
  settings: Settings;
  environment: Environment;
  meter: Meter;
  log: Log;
  onProgress?: OnProgress;
  /** In place of the one that the environment names. */
  embedder?: Embedder;
}

export type CorpusLibrary = Library & { close(): Promise<void> };

/** Makes the store hold just this corpus. Text that it already has is not embedded again. */
export async function openCorpusLibrary(file: string, parts: CorpusParts): Promise<CorpusLibrary> {
  const { store, settings, environment, meter, log, onProgress } = parts;
  const feeds = store.db.selectFrom("state").select("key").where("key", "like", `${FEED_KEY}%`);
  if (await feeds.executeTakeFirst()) {
    throw new UsageError("This store holds a forum's index. A corpus needs a folder of its own");
  }
  const embedder = parts.embedder ?? openEmbedder(environment, meter);
  const index = openSearchIndex(store, embedder?.model);
  const close = async (): Promise<void> =>
    void (await Promise.all([index.close(), embedder?.close()]));
  try {
    let read = 0;
    const report = progressReporter(() => measureProgress(store, embedder, read), onProgress);
    for await (read of load(file, store, index)) await report();
    await embedMissing(index, embedder, { afterBatch: () => report() });
    await report(true);
    await index.call("setBoosts", { ...NO_BOOSTS, tags: settings.current.knowledge.boostTags });
  } catch (error) {
    await close();
    throw error;
  }
  const retriever = new Retriever(index, embedder, log);
  return {
    search: async (search) =>
      passagesOf(
        await retriever.find(search, [SHELF]),
        (topicId, number) => `/t/${topicId}/${number}`,
      ),
    // A file does not change behind the index's back, as a forum does.
    reconcilePosts: () => Promise.resolve([]),
    revisitTopic: () => undefined,
    close,
  };
}

/** Yields the share that is done. The whole file is read first, so a fault in it changes nothing. */
async function* load(file: string, { db }: Store, index: SearchIndex): AsyncGenerator<number> {
  const topics = new Map<number, Required<SourceUpdate>>();
  const topicOf = (
    id: number,
    { title, tags }: Pick<CorpusPost, "title" | "tags">,
  ): Required<SourceUpdate> =>
    topics.get(id) ??
    topics.set(id, { id, details: { shelf: SHELF, title, tags }, entries: [], gone: [] }).get(id)!;
  const postIds = new Set<number>();
  for await (const post of readCorpus(file)) {
    const { id, post_number: position, raw: markdown, username, accepted, source_url } = post;
    const url = source_url && /^https?:\/\/\S+$/i.test(source_url) ? source_url : undefined;
    topicOf(post.topic_id, post).entries.push({ id, position, markdown, username, accepted, url });
    postIds.add(id);
  }
  for (const { id, source_id } of await db
    .selectFrom("entries")
    .select(["id", "source_id"])
    .execute()) {
    if (!postIds.has(id)) topicOf(source_id, { title: "", tags: [] }).gone.push(id);
  }
  let batch: SourceUpdate[] = [];
  let saved = 0;
  let waiting = 0;
  for (const topic of topics.values()) {
    batch.push(topic);
    waiting += topic.entries.length;
    if (waiting < POSTS_PER_WRITE) continue;
    await index.call("save", batch);
    yield (saved += waiting) / (postIds.size + 1);
    [batch, waiting] = [[], 0];
  }
  await index.call("save", batch);
  yield 1;
}
