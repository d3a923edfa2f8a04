import { type Call, type Caller, SYSTEM, undefinedIfDenied } from "../../discourse/forum-client";
import { type ForumTopic, readPosts, readTopic } from "../../discourse/topics";
import type { CrawlParts } from "./crawl-parts";

const WHOLE = 0;
/** As many ids as fit an address that any proxy accepts. */
const POSTS_PER_CALL = 150;
/** Answers wait for the database while it is written to. */
const POSTS_PER_WRITE = 20;

/** Topics waiting to be read again. The queue is stored, so a restart loses none. */
export class Revisits {
  constructor(
    private readonly parts: CrawlParts,
    private readonly onAdded: () => void,
    private readonly now: () => number = Date.now,
  ) {}

  async add(topicId: number, postNumber = WHOLE): Promise<void> {
    await this.parts.store.db
      .insertInto("index_queue")
      .values({ topic_id: topicId, post_number: postNumber, queued_at: this.now() })
      .onConflict((conflict) =>
        conflict.columns(["topic_id", "post_number"]).doUpdateSet((eb) => ({
          // A read in progress may have missed this change, and must not strike it off.
          queued_at: eb("index_queue.queued_at", "+", 1),
        })),
      )
      .execute();
    this.onAdded();
  }

  async drain(signal?: AbortSignal): Promise<void> {
    const { db } = this.parts.store;
    const oldest = db.selectFrom("index_queue").selectAll().orderBy("queued_at").limit(1);
    for (let next; (next = await oldest.executeTakeFirst());) {
      const { topic_id, post_number, queued_at } = next;
      const finished = await this.#revisit(topic_id, post_number, signal).catch(
        async (error: unknown) => {
          // It goes to the back, so that one broken topic does not hold up the others.
          await db
            .updateTable("index_queue")
            .set({ queued_at: Math.max(this.now(), queued_at + 1) })
            .where((eb) => eb.and({ topic_id, post_number }))
            .execute();
          throw error;
        },
      );
      if (!finished) continue;
      await db
        .deleteFrom("index_queue")
        .where((eb) => eb.and({ topic_id, post_number, queued_at }))
        .execute();
    }
  }

  /** False when something newer was learned of the topic meanwhile. */
  async #revisit(id: number, postNumber: number, signal?: AbortSignal): Promise<boolean> {
    const { forum, scope, writer, store } = this.parts;
    const isStale = await writer.watch();
    const indexed = await store.db
      .selectFrom("entries")
      .select("id")
      .where("source_id", "=", id)
      .execute();
    const { topic, call } = (await this.#open(id, postNumber, signal)) ?? {};
    const shelf = topic && isListed(topic) ? topic.category_id : undefined;
    if (shelf) await scope.learn([shelf], signal);
    if (!topic || !call || !shelf || !scope.includes(shelf)) {
      await writer.remove(id);
      return true;
    }
    const { posts, stream } = topic.post_stream;
    const read = new Set(posts.map((post) => post.id));
    const isWhole = postNumber === WHOLE || indexed.length === 0;
    // The forum lists no ids for a topic of many thousands of posts.
    const unread = isWhole ? (stream ?? []).filter((postId) => !read.has(postId)) : [];
    while (unread.length > 0) {
      posts.push(...(await readPosts(forum, id, unread.splice(0, POSTS_PER_CALL), call)));
    }
    if (await isStale(id)) return false;
    const standing = stream && new Set([...stream, ...read]);
    const gone = indexed.map((post) => post.id).filter((postId) => standing?.has(postId) === false);
    const details = { shelf, title: topic.title, tags: topic.tags };
    do {
      await writer.save({
        id,
        details,
        posts: posts.splice(0, POSTS_PER_WRITE),
        gone: gone.splice(0),
      });
    } while (posts.length > 0);
    return true;
  }

  async #open(
    topicId: number,
    postNumber: number,
    signal?: AbortSignal,
  ): Promise<{ topic: ForumTopic; call: Call } | undefined> {
    const { forum, map, scope } = this.parts;
    const callers: Caller[] = map.loginRequired ? [] : ["visitor"];
    if (forum.hasReaderKey && scope.needsKey) callers.push(SYSTEM);
    for (const as of callers) {
      const call: Call = { as, priority: "index", signal };
      const topic = await readTopic(forum, topicId, { ...call, postNumber }).catch(
        undefinedIfDenied,
      );
      if (topic) return { topic, call };
    }
    return undefined;
  }
}

function isListed(topic: ForumTopic): boolean {
  return topic.archetype !== "private_message" && topic.visible && !topic.deleted_at;
}
