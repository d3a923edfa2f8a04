import type { ListedPost } from "../../discourse/post-feeds";
import type { ForumPost } from "../../discourse/topics";
import type { Store } from "../../store/store";
import type { CrawlParts } from "./crawl-parts";
import type { Revisits } from "./revisits";
import type { TopicNews } from "./topic-writer";

/** One page of the forum's list of posts. */
export interface FeedPage {
  posts: ListedPost[];
  before: number | undefined;
  /** Whether the list would show the posts of this category. */
  shows: (categoryId: number) => boolean;
  isStale: (topicId: number) => Promise<boolean>;
}

type News = TopicNews & { posts: ForumPost[]; gone: number[] };

export const lowestId = (posts: ListedPost[]): number => Math.min(...posts.map(({ id }) => id));
export const highestId = (posts: ListedPost[]): number => Math.max(0, ...posts.map(({ id }) => id));

export async function applyPage(
  page: FeedPage,
  { store, scope, writer }: CrawlParts,
  revisits: Revisits,
): Promise<void> {
  for (const news of await newsOf(page, store)) {
    if (news.details && !scope.includes(news.details.shelf)) await writer.remove(news.id);
    else if (await page.isStale(news.id)) await revisits.add(news.id);
    else {
      await writer.save(news);
      // A missing post may mean that its whole topic went, or moved out of this list's sight.
      if (news.gone.length > 0) await revisits.add(news.id);
    }
  }
}

async function newsOf({ posts, before, shows }: FeedPage, { db }: Store): Promise<News[]> {
  const topics = new Map<number, News>();
  const topic = (id: number): News =>
    topics.get(id) ?? topics.set(id, { id, posts: [], gone: [] }).get(id)!;
  for (const post of posts) {
    topic(post.topic_id).details = { shelf: post.category_id ?? 0, title: post.topic_title };
    topic(post.topic_id).posts.push(post);
  }
  // A page holds every post in its range of ids, so any other that is indexed there has gone.
  const indexed = await db
    .selectFrom("entries")
    .innerJoin("sources", "sources.id", "entries.source_id")
    .select(["entries.id", "source_id", "shelf"])
    .where("entries.id", ">=", posts.length > 0 ? lowestId(posts) : 1)
    .where("entries.id", "<", before ?? Number.MAX_SAFE_INTEGER)
    .execute();
  for (const { id, source_id, shelf } of indexed) {
    if (shows(shelf) && !posts.some((post) => post.id === id)) topic(source_id).gone.push(id);
  }
  return [...topics.values()];
}
