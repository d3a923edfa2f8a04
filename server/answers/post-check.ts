import { LRUCache } from "lru-cache";
import { CHECK_HOLDS_MS } from "../access/sightings";
import type { Provenance } from "../agent/evidence";
import type { Allowance } from "../discourse/allowance";
import type { Caller, ForumClient } from "../discourse/forum-client";
import { readPosts } from "../discourse/topics";
import type { Library, PostOrigin } from "../knowledge/passage";

/**
 * A list of topics says nothing of single posts, and no webhook tells that one was hidden. So
 * quoted posts are read again, one call a topic, as far as the rate limit leaves room.
 */
export class PostCheck {
  readonly #checkedAt = new LRUCache<number, number>({ max: 50_000 });

  constructor(
    private readonly forum: ForumClient,
    private readonly library: Library,
    private readonly now: () => number = Date.now,
  ) {}

  /** The posts that were edited, hidden or removed since they were indexed. */
  async changed(
    origins: PostOrigin[],
    as: Caller,
    { allowance, signal }: { allowance: Allowance; signal: AbortSignal },
  ): Promise<Set<Provenance>> {
    const at = this.now();
    const due = origins.filter(
      ({ postId }) => at - (this.#checkedAt.get(postId) ?? -Infinity) >= CHECK_HOLDS_MS,
    );
    // A keyed call is too scarce to take from replies; one without a key only from indexing.
    const spare = this.forum.budgetOf(as).room(as === "visitor" ? "reply" : "typing") - 2;
    const topicIds = [...new Set(due.map((origin) => origin.topicId))];
    const reads = topicIds.map(async (topicId, index) => {
      const postIds = due.filter((it) => it.topicId === topicId).map((it) => it.postId);
      const found =
        index < spare && allowance.claim(as)
          ? await readPosts(this.forum, topicId, postIds, { as, priority: "reply", signal }).catch(
              () => undefined,
            )
          : undefined;
      if (!found) {
        this.library.revisitTopic(topicId);
        return [];
      }
      const changedIds = await this.library.reconcilePosts(topicId, postIds, found);
      for (const id of postIds) if (!changedIds.includes(id)) this.#checkedAt.set(id, at);
      return changedIds;
    });
    const changedIds = (await Promise.all(reads)).flat();
    return new Set(origins.filter((origin) => changedIds.includes(origin.postId)));
  }
}
