import { isDeepStrictEqual } from "node:util";
import { SYSTEM } from "../../discourse/forum-client";
import { type ListedPost, readFeed } from "../../discourse/post-feeds";
import { readState, writeState } from "../../store/state";
import type { CrawlParts } from "./crawl-parts";
import { applyPage, highestId, lowestId } from "./feed-page";
import type { Revisits } from "./revisits";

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
  /** Any category above this one was made since, and has no posts that were passed over. */
  newestCategoryId: number;
}

export const FEED_KEY = "index feed";

/**
 * The forum's list of all posts, newest first. It has no list of changes, so once the backfill
 * ends the same walk goes on slowly for ever, and finds whatever no webhook announced.
 */
export class Feed {
  #bookmark: Bookmark = {
    newest: 0,
    before: 0,
    backfilling: true,
    categoryIds: [],
    newestCategoryId: 0,
  };
  readonly #key: string;

  constructor(
    readonly kind: FeedKind,
    private readonly parts: CrawlParts,
    private readonly revisits: Revisits,
  ) {
    this.#key = `${FEED_KEY} ${kind} ${parts.forum.url}`;
  }

  get isNeeded(): boolean {
    const mayRead = this.kind === "public" || this.parts.forum.hasReaderKey;
    return mayRead && this.#categories().categoryIds.length > 0;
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
    const { categoryIds: had, newestCategoryId } = this.#bookmark;
    const now = this.#categories();
    const hasGrown = now.categoryIds.some((id) => id <= newestCategoryId && !had.includes(id));
    if (restart || hasGrown) await this.#mark({ ...now, before: 0, backfilling: true });
    else if (!isDeepStrictEqual(now, { categoryIds: had, newestCategoryId })) await this.#mark(now);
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

  #categories(): Pick<Bookmark, "categoryIds" | "newestCategoryId"> {
    const { scope, map } = this.parts;
    return {
      categoryIds: scope.categoryIds.filter((id) => this.#isResponsibleFor(id)),
      newestCategoryId: Math.max(this.#bookmark.newestCategoryId, ...map.categories.keys()),
    };
  }

  #isResponsibleFor(categoryId: number): boolean {
    return this.parts.scope.isPublic(categoryId) === (this.kind === "public");
  }

  async #mark(changes: Partial<Bookmark>): Promise<void> {
    this.#bookmark = { ...this.#bookmark, ...changes };
    await writeState(this.parts.store, this.#key, this.#bookmark);
  }

  async #read(before: number | undefined, signal?: AbortSignal): Promise<ListedPost[]> {
    const { forum, scope, writer, map } = this.parts;
    const isStale = await writer.watch();
    const as = this.kind === "public" ? "visitor" : SYSTEM;
    const page = await readFeed(forum, "posts", { as, priority: "index", signal, before });
    const categoryIds = [...new Set(page.flatMap((post) => post.category_id ?? []))];
    const unknown = categoryIds.filter((id) => !map.categories.has(id));
    await scope.learn(unknown, signal);
    // A category first met in this list has had no post passed over, so needs no new backfill.
    const met = unknown.filter((id) => scope.includes(id));
    if (met.length > 0) await this.#mark({ categoryIds: [...this.#bookmark.categoryIds, ...met] });

    const shows = (id: number): boolean => this.kind === "restricted" || this.#isResponsibleFor(id);
    await applyPage({ posts: page, before, shows, isStale }, this.parts, this.revisits);
    return page;
  }
}
