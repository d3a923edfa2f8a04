import { SYSTEM } from "../../discourse/forum-client";
import { type LatestPost, listLatestPosts } from "../../discourse/latest-posts";
import { readState, writeState } from "../state";
import type { CrawlParts } from "./crawl-parts";
import type { Revisits } from "./revisits";
import type { TopicNews } from "./topic-writer";

/** Read as a visitor, or with the reader key. */
export type FeedKind = "public" | "restricted";

interface Bookmark {
  /** The highest post id that has been read. */
  newest: number;
  /** The walk from newest to oldest goes on below this id. At zero, it starts over. */
  before: number;
  /** Whether this walk meets posts that were never read, and so must hurry. */
  backfilling: boolean;
  /** The categories that it has been reading. */
  categoryIds: number[];
}

export const FEED_KEY = "feed";

/**
 * The forum's list of all posts, newest first. It has no list of changes, so once the backfill
 * ends the same walk goes on slowly for ever, and finds whatever no webhook announced.
 */
export class Feed {
  #bookmark: Bookmark = { newest: 0, before: 0, backfilling: true, categoryIds: [] };
  readonly #key: string;

  constructor(
    readonly kind: FeedKind,
    private readonly parts: CrawlParts,
    private readonly revisits: Revisits,
  ) {
    this.#key = `${FEED_KEY} ${kind} ${parts.forum.url}`;
  }

  get isNeeded(): boolean {
    const { scope, forum } = this.parts;
    const mayRead = this.kind === "public" || forum.hasReaderKey;
    return mayRead && scope.categoryIds.some((id) => this.#isResponsibleFor(id));
  }

  get isBackfilling(): boolean {
    return this.#bookmark.backfilling && this.isNeeded;
  }

  /** The share of the backfill that is done, judged by post ids. */
  async done(): Promise<number> {
    const stored = await readState<Bookmark>(this.parts.store, this.#key);
    const { newest, before, backfilling } = stored ?? this.#bookmark;
    return backfilling ? before && 1 - before / (newest + 1) : 1;
  }

  /** Goes to where the last walk stopped, or starts a backfill if the scope has grown. */
  async resume(restart = false): Promise<void> {
    const stored = await readState<Bookmark>(this.parts.store, this.#key);
    this.#bookmark = stored ?? this.#bookmark;
    const categoryIds = this.parts.scope.categoryIds.filter((id) => this.#isResponsibleFor(id));
    const had = this.#bookmark.categoryIds;
    const grown = restart || categoryIds.some((id) => !had.includes(id));
    if (grown) await this.#mark({ categoryIds, before: 0, backfilling: true });
    else if (categoryIds.length < had.length) await this.#mark({ categoryIds });
  }

  /** Reads the posts made since the last look. */
  async readNewest(signal?: AbortSignal): Promise<void> {
    const { newest, before, backfilling } = this.#bookmark;
    if (backfilling && before === 0) return;
    const first = await this.#read(undefined, signal);
    let page = first;
    while (page.length > 0 && lowestId(page) > newest)
      page = await this.#read(lowestId(page), signal);
    if (highestId(first) > newest) await this.#mark({ newest: highestId(first) });
  }

  /** Takes the walk one page further, and returns how many posts that held. */
  async step(signal?: AbortSignal): Promise<number> {
    const { newest, before, backfilling } = this.#bookmark;
    const page = await this.#read(before || undefined, signal);
    if (page.length === 0) await this.#mark({ before: 0, backfilling: false });
    else {
      const reached = backfilling ? Math.max(newest, highestId(page)) : newest;
      await this.#mark({ before: lowestId(page), newest: reached });
    }
    return page.length;
  }

  #isResponsibleFor(categoryId: number): boolean {
    return this.parts.scope.isPublic(categoryId) === (this.kind === "public");
  }

  async #mark(changes: Partial<Bookmark>): Promise<void> {
    this.#bookmark = { ...this.#bookmark, ...changes };
    await writeState(this.parts.store, this.#key, this.#bookmark);
  }

  async #read(before: number | undefined, signal?: AbortSignal): Promise<LatestPost[]> {
    const { forum, scope, writer, map } = this.parts;
    const isStale = writer.watch();
    const as = this.kind === "public" ? "visitor" : SYSTEM;
    const page = await listLatestPosts(forum, before, { as, priority: "index", signal });
    const categoryIds = [...new Set(page.flatMap((post) => post.category_id ?? []))];
    const unknown = categoryIds.filter((id) => !map.categories.has(id));
    await scope.learn(unknown, signal);
    // A category first met in this list has had no post passed over, so needs no new backfill.
    if (unknown.length > 0)
      await this.#mark({ categoryIds: [...this.#bookmark.categoryIds, ...unknown] });

    const missing = await this.#missingFrom(page, before);
    for (const news of newsOf(page, missing)) {
      const shelf = news.details?.shelf;
      if (shelf !== undefined && !scope.includes(shelf)) await writer.remove(news.id);
      else if (isStale(news.id)) await this.revisits.add(news.id);
      else {
        await writer.save(news);
        // A missing post may mean that its whole topic went, or moved out of this list's sight.
        if (news.gone?.length) await this.revisits.add(news.id);
      }
    }
    return page;
  }

  /** A page holds every post in its range of ids, so any other that is indexed there has gone. */
  async #missingFrom(
    page: LatestPost[],
    before?: number,
  ): Promise<{ id: number; topicId: number }[]> {
    const listed = new Set(page.map(({ id }) => id));
    const indexed = await this.parts.store.db
      .selectFrom("entries")
      .innerJoin("sources", "sources.id", "entries.source_id")
      .select(["entries.id", "source_id as topicId", "shelf"])
      .where("entries.id", ">=", page.length > 0 ? lowestId(page) : 1)
      .where("entries.id", "<", before ?? Number.MAX_SAFE_INTEGER)
      .execute();
    return indexed.filter(
      ({ id, shelf }) =>
        !listed.has(id) && (this.kind === "restricted" || this.#isResponsibleFor(shelf)),
    );
  }
}

const lowestId = (page: LatestPost[]): number => Math.min(...page.map(({ id }) => id));
const highestId = (page: LatestPost[]): number => Math.max(0, ...page.map(({ id }) => id));

function newsOf(page: LatestPost[], missing: { id: number; topicId: number }[]): TopicNews[] {
  const topics = new Map<number, TopicNews & Required<Pick<TopicNews, "posts" | "gone">>>();
  const topic = (id: number): Required<Pick<TopicNews, "posts" | "gone">> & TopicNews =>
    topics.get(id) ?? topics.set(id, { id, posts: [], gone: [] }).get(id)!;
  for (const post of page) {
    topic(post.topic_id).details = { shelf: post.category_id ?? 0, title: post.topic_title };
    topic(post.topic_id).posts.push(post);
  }
  for (const { id, topicId } of missing) topic(topicId).gone.push(id);
  return [...topics.values()];
}
