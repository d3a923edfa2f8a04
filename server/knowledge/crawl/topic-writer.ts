import { LRUCache } from "lru-cache";
import { automaticGroupsOf, type Group } from "../../access/groups";
import { type ForumPost, isOrdinary } from "../../discourse/topics";
import type { Store } from "../../store/store";
import type { SearchIndex } from "../index/search-index";
import type { Entry, SourceUpdate } from "../index/updates";
import { noteCorrection, watchCorrections } from "./corrections";

export interface TopicNews extends Pick<SourceUpdate, "id" | "details" | "gone"> {
  posts?: ForumPost[];
}

function groupsShownBy(post: ForumPost): Group[] {
  const primary = post.primary_group_name?.toLowerCase();
  return [...automaticGroupsOf(post), ...(primary ? [primary] : [])];
}

function entryOf(post: ForumPost): Entry {
  return {
    id: post.id,
    position: post.post_number,
    markdown: post.raw ?? "",
    userId: post.user_id ?? undefined,
    username: post.username ?? undefined,
    authorGroups: groupsShownBy(post),
    accepted: post.accepted_answer ?? undefined,
  };
}

/** The one way in for what the forum says of its topics. */
export class TopicWriter {
  #moment = 0;
  readonly #changedAt = new LRUCache<number, number>({ max: 10_000 });

  constructor(
    private readonly store: Store,
    private readonly index: SearchIndex,
    private readonly isBot: (username: string | null | undefined) => boolean,
    private readonly onChange: () => void,
  ) {}

  /** Call it before a read. It then tells which topics changed meanwhile, making the read stale. */
  async watch(): Promise<(topicId: number) => Promise<boolean>> {
    const since = this.#moment;
    const wasCorrected = await watchCorrections(this.store);
    return async (topicId) =>
      (await wasCorrected(topicId)) || (this.#changedAt.get(topicId) ?? 0) > since;
  }

  #isIndexable(post: ForumPost): boolean {
    return isOrdinary(post) && !this.isBot(post.username);
  }

  /** Returns the ids of indexed posts whose text changed or went. */
  async save({ posts = [], gone = [], ...topic }: TopicNews): Promise<number[]> {
    const unfit = posts.filter((post) => !this.#isIndexable(post)).map(({ id }) => id);
    const entries = posts.filter((post) => this.#isIndexable(post)).map(entryOf);
    const saved = await this.index.call("save", [{ ...topic, entries, gone: [...gone, ...unfit] }]);
    if (saved.sourceIds.length > 0) this.#note(topic.id);
    return saved.changedEntryIds;
  }

  /** As `Library.reconcilePosts`. */
  async reconcile(topicId: number, postIds: number[], found: ForumPost[]): Promise<number[]> {
    const posts = found.filter((post) => postIds.includes(post.id) && this.#isIndexable(post));
    const gone = postIds.filter((id) => !posts.some((post) => post.id === id));
    const changed = await this.save({ id: topicId, posts, gone });
    if (changed.length > 0) await noteCorrection(this.store, topicId);
    // Those that are gone count even if another check has just removed them.
    return [...new Set([...changed, ...gone])];
  }

  async remove(topicId: number): Promise<void> {
    this.#note(topicId);
    await this.index.call("remove", [topicId]);
  }

  #note(topicId: number): void {
    this.#changedAt.set(topicId, ++this.#moment);
    this.onChange();
  }
}
