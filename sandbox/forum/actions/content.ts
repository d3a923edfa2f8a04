import { slugOf } from "../cook";
import type { Forum } from "../forum";
import { PostType, type Category, type Post, type Topic, type User } from "../records";
import { announceCategory, announcePost, announceTopic } from "./announce";

// These make records without checking rights or limits, as an import does.

export function addCategory(forum: Forum, fields: Partial<Category> & { name: string }): Category {
  const id = forum.nextId("category", fields.id);
  const category: Category = {
    slug: slugOf(fields.name, `${id}-category`),
    color: "0088CC",
    description: "",
    permissions: new Map(),
    customFields: {},
    ...fields,
    id,
  };
  forum.categories.set(id, category);
  announceCategory(forum, "category_created", category);
  return category;
}

type NewTopic = Partial<Topic> & { title: string; user: User };

/** Gives the topic's first post. A topic without a category is a private message. */
export function addTopic(forum: Forum, { raw, ...fields }: NewTopic & { raw: string }): Post {
  const topic = addEmptyTopic(forum, fields);
  return addPost(forum, { topic, user: fields.user, raw, createdAt: topic.createdAt });
}

export function addEmptyTopic(forum: Forum, { user, ...fields }: NewTopic): Topic {
  const createdAt = fields.createdAt ?? forum.timestamp();
  const topic: Topic = {
    archetype: fields.categoryId ? "regular" : "private_message",
    categoryId: null,
    userId: user.id,
    tags: [],
    visible: true,
    closed: false,
    archived: false,
    pinned: false,
    bumpedAt: createdAt,
    deletedAt: null,
    allowedUserIds: new Set(),
    allowedGroupIds: new Set(),
    posts: [],
    highestPostNumber: 0,
    ...fields,
    id: forum.nextId("topic", fields.id),
    createdAt,
  };
  if (topic.archetype === "private_message") topic.allowedUserIds.add(user.id);
  forum.topics.set(topic.id, topic);
  return topic;
}

export function addPost(
  forum: Forum,
  fields: Partial<Post> & Pick<Post, "topic" | "user" | "raw">,
): Post {
  const { topic } = fields;
  const createdAt = fields.createdAt ?? forum.timestamp();
  const post: Post = {
    type: PostType.regular,
    replyToNumber: null,
    version: 1,
    hidden: false,
    updatedAt: createdAt,
    deletedAt: null,
    ...fields,
    id: forum.nextId("post"),
    number: ++topic.highestPostNumber,
    createdAt,
  };
  forum.posts.set(post.id, post);
  topic.posts.push(post);
  if (post.type === PostType.regular && createdAt > topic.bumpedAt) topic.bumpedAt = createdAt;
  if (post.number === 1) announceTopic(forum, "topic_created", topic);
  announcePost(forum, "post_created", post);
  return post;
}

export function addSmallAction(forum: Forum, topic: Topic, user: User, actionCode: string): void {
  addPost(forum, { topic, user, raw: "", type: PostType.smallAction, actionCode });
}
