import { LRUCache } from "lru-cache";
import { CHECK_HOLDS_MS } from "../access/sightings";
import type { Provenance } from "../agent/evidence";
import type { Allowance } from "../discourse/allowance";
import type { Caller, ForumClient } from "../discourse/forum-client";
import { isOrdinary, readPosts } from "../discourse/topics";
import type { Library, Passage, PostOrigin } from "../knowledge/passage";
import { ownWords } from "../knowledge/text/markup";
import type { Store } from "../store/store";

interface Quote {
  origin: PostOrigin;
  text: string;
  username?: string;
}

/** Left for the calls that the same reply has yet to make. */
const RESERVE = 2;

/**
 * A list of topics says nothing of single posts, and no webhook tells that one was hidden. So
 * quoted posts are read again, one call a topic, as far as the rate limit leaves room.
 */
export class PostCheck {
  readonly #byPost = new LRUCache<number, { words: string; username?: string; at: number }>({
    max: 2000,
  });

  constructor(
    private readonly forum: ForumClient,
    private readonly library: Library,
    private readonly store: Store,
    private readonly now: () => number = () => Date.now(),
  ) {}

  /** Of what earlier answers drew on, the posts that have since left the index. */
  async removed(origins: Provenance[]): Promise<Provenance[]> {
    const posts = origins.filter((origin) => origin.kind === "post");
    if (posts.length === 0) return [];
    const ids = [...new Set(posts.map((origin) => origin.postId))];
    const kept = await this.store.db
      .selectFrom("entries")
      .select("id")
      .where("id", "in", ids)
      .execute();
    return posts.filter((origin) => !kept.some(({ id }) => id === origin.postId));
  }

  /** The origins of the passages that their posts no longer hold, or whose posts are gone. */
  async changed(
    passages: Passage[],
    as: Caller,
    { allowance, signal }: { allowance: Allowance; signal: AbortSignal },
  ): Promise<Set<Provenance>> {
    const at = this.now();
    const holds = ({ origin, text, username }: Quote): boolean => {
      const post = this.#byPost.get(origin.postId);
      return (
        post !== undefined &&
        post.username === username &&
        at - post.at < CHECK_HOLDS_MS &&
        post.words.includes(text)
      );
    };
    const due = passages
      .flatMap(({ origin, ...quote }) => (origin.kind === "post" ? [{ ...quote, origin }] : []))
      .filter((quote) => !holds(quote));
    // A keyed call is too scarce to take from replies; one without a key only from indexing.
    const spare = this.forum.budgetOf(as).room(as === "visitor" ? "reply" : "typing") - RESERVE;

    const check = async (topicId: number, index: number): Promise<Quote[]> => {
      const quotes = due.filter((quote) => quote.origin.topicId === topicId);
      const postIds = quotes.map((quote) => quote.origin.postId);
      const call = { as, priority: "reply", signal } as const;
      const found =
        index < spare && allowance.claim(as)
          ? await readPosts(this.forum, topicId, postIds, call).catch(() => undefined)
          : undefined;
      if (!found) {
        this.library.revisitTopic(topicId);
        return [];
      }
      for (const id of postIds) this.#byPost.delete(id);
      for (const post of found.filter(isOrdinary)) {
        this.#byPost.set(post.id, {
          words: ownWords(post.raw ?? ""),
          username: post.username ?? undefined,
          at,
        });
      }
      await this.library.reconcilePosts(topicId, postIds, found);
      return quotes.filter((quote) => !holds(quote));
    };
    const topicIds = [...new Set(due.map((quote) => quote.origin.topicId))];
    const changed = await Promise.all(topicIds.map(check));
    return new Set(changed.flat().map((quote) => quote.origin));
  }
}
