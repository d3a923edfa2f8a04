import { type CorpusPost, readCorpus } from "../../server/knowledge/corpus";
import { addCategory, addPost, addUser, type Forum } from "../forum";
import { addEmptyTopic } from "../forum/actions/content";
import { isRestricted } from "../forum/guardian";
import type { Topic, User } from "../forum/records";

const COLORS = ["0088CC", "3AB54A", "F7941D", "92278F", "12A89D", "BF1E2E", "8C6238"];

function authorOf(forum: Forum, { username }: CorpusPost): User {
  return forum.userNamed(username) ?? addUser(forum, { username, password: "" });
}

function timeOf(forum: Forum, { created_at }: CorpusPost): string {
  return new Date(Date.parse(created_at ?? "") || forum.now()).toISOString();
}

function topicOf(forum: Forum, post: CorpusPost): Topic {
  const existing = forum.topics.get(post.topic_id);
  if (existing) return existing;
  const name = post.category;
  const category =
    [...forum.categories.values()].find((it) => it.name === name && !isRestricted(it)) ??
    addCategory(forum, { name, color: COLORS[forum.categories.size % COLORS.length] });
  return addEmptyTopic(forum, {
    id: post.topic_id,
    title: post.title,
    tags: post.tags,
    categoryId: category.id,
    user: authorOf(forum, post),
    createdAt: timeOf(forum, post),
  });
}

/** Fills a forum that has no topics yet. Topic ids and post numbers are kept; post ids are not. */
export async function addCorpus(forum: Forum, file: string): Promise<void> {
  const posts: CorpusPost[] = [];
  for await (const post of readCorpus(file)) posts.push(post);
  posts.sort((a, b) => a.topic_id - b.topic_id || a.post_number - b.post_number);
  for (const post of posts) {
    const topic = topicOf(forum, post);
    topic.highestPostNumber = Math.max(topic.highestPostNumber, post.post_number - 1);
    const user = authorOf(forum, post);
    const { id } = addPost(forum, { topic, user, raw: post.raw, createdAt: timeOf(forum, post) });
    if (post.accepted) topic.acceptedPostId = id;
  }
}
