import { LRUCache } from "lru-cache";
import type { Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import { CHECK_HOLDS_MS } from "../access/sightings";
import type { Citable } from "../agent/evidence";
import { deadlineIn } from "../deadline";
import {
  type Call,
  type Caller,
  type ForumClient,
  undefinedIfDenied,
} from "../discourse/forum-client";
import {
  type ForumPost,
  isOrdinary,
  postUrl,
  readPosts,
  readTopic,
  withByline,
} from "../discourse/topics";
import { Failure } from "../failure";
import { clipToTokens } from "../models/tokens";

export interface Viewed {
  topicId: number;
  postNumber?: number;
}

type Read = { page: Promise<Citable | undefined>; at: number };

const LATEST_POSTS = 20;
const PAGE_TOKENS = 6000;
const DEADLINE_MS = 15_000;

function describe(posts: ForumPost[], total: number, focus: number | undefined): string {
  const render = (post: ForumPost, tokens: number): string =>
    withByline({ ...post, raw: clipToTokens(post.raw ?? "", tokens) });
  const leading = posts.filter(({ post_number }) => post_number === focus || post_number === 1);
  const others = posts.filter((post) => !leading.includes(post));
  const each = (PAGE_TOKENS * 0.6) / Math.max(others.length, 3);
  return [
    focus && `The question is about post ${focus}.`,
    posts.length < total && `Only ${posts.length} of about ${total} posts are shown.`,
    // First, because a small window keeps only the start.
    ...leading.toReversed().map((post) => render(post, PAGE_TOKENS * 0.2)),
    ...others.map((post) => render(post, each)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Reads the topic on a member's screen, as that member. */
export class Pages {
  readonly #byTopic = new LRUCache<number, Map<string, Read>>({ max: 500, ttl: CHECK_HOLDS_MS });

  constructor(
    private readonly forum: ForumClient,
    private readonly map: ForumMap,
    private readonly now: () => number = () => Date.now(),
  ) {}

  forget(topicId: number): void {
    this.#byTopic.delete(topicId);
  }

  forgetAll(): void {
    this.#byTopic.clear();
  }

  /** Reads a public topic ahead of the question that a member is typing. */
  prepare(topicId: number): void {
    if (this.map.loginRequired || this.forum.publicBudget.room("typing") === 0) return;
    this.#readAs("visitor", { topicId }).catch(() => this.forget(topicId));
  }

  async read(viewed: Viewed, member: Member): Promise<Citable> {
    let page: Citable | undefined;
    try {
      // Most topics are public, and reading one without a key spares the shared limit.
      if (!this.map.loginRequired) page = await this.#readAs("visitor", viewed);
      page ??= await this.#readAs({ readAs: member.username }, viewed);
    } catch (cause) {
      this.forget(viewed.topicId);
      throw new Failure("forum_unreachable", { cause });
    }
    if (!page) throw new Failure("topic_not_found");
    return page;
  }

  #readAs(as: Caller, viewed: Viewed): Promise<Citable | undefined> {
    const key = JSON.stringify([as, viewed.postNumber]);
    const reads = this.#byTopic.get(viewed.topicId) ?? new Map<string, Read>();
    const known = reads.get(key);
    if (known && this.now() - known.at < CHECK_HOLDS_MS) return known.page;
    const call = { as, priority: "reply", signal: deadlineIn(DEADLINE_MS) } as const;
    const page = this.#fetch(viewed, call).catch(undefinedIfDenied);
    this.#byTopic.set(viewed.topicId, reads.set(key, { page, at: this.now() }));
    return page;
  }

  async #fetch({ topicId, postNumber }: Viewed, call: Call): Promise<Citable | undefined> {
    const topic = await readTopic(this.forum, topicId, { ...call, postNumber });
    if (topic.deleted_at) return undefined;
    const { posts, stream = [] } = topic.post_stream;
    const wanted = [...stream.slice(0, 1), ...(postNumber ? [] : stream.slice(-LATEST_POSTS))];
    const missing = wanted.filter((id) => !posts.some((post) => post.id === id));
    const more = missing.length > 0 ? await readPosts(this.forum, topicId, missing, call) : [];
    const shown = [...posts, ...more]
      .filter(isOrdinary)
      .sort((a, b) => a.post_number - b.post_number);
    return {
      title: topic.title,
      url: postUrl(this.forum.url, topicId, postNumber ?? 1),
      text: describe(shown, stream.length, postNumber),
      excerpt: (shown.find((post) => post.post_number === postNumber) ?? shown[0])?.raw ?? "",
      origin: { kind: "topic", topicId, isPublic: call.as === "visitor" },
    };
  }
}
