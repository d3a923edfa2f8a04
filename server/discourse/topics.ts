import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";

export const POST_TYPE = { regular: 1, moderatorAction: 2, smallAction: 3, whisper: 4 } as const;

/** A post as topics, lists and webhooks all give it. */
export const forumPost = z.object({
  id: z.int(),
  topic_id: z.int(),
  post_number: z.int(),
  post_type: z.int(),
  user_id: z.int().nullish(),
  username: z.string().nullish(),
  raw: z.string().nullish(),
  created_at: z.string(),
  reply_to_post_number: z.int().nullish(),
  reply_to_user: z.object({ username: z.string() }).nullish(),
  via_email: z.boolean().nullish(),
  hidden: z.boolean().nullish(),
  user_deleted: z.boolean().nullish(),
  deleted_at: z.string().nullish(),
  admin: z.boolean().nullish(),
  moderator: z.boolean().nullish(),
  trust_level: z.int().nullish(),
  primary_group_name: z.string().nullish(),
  accepted_answer: z.boolean().nullish(),
});
export type ForumPost = z.infer<typeof forumPost>;

/** Staff and trust level 4 are also sent posts that other readers of the topic cannot see. */
export function isStanding(post: ForumPost): boolean {
  return !post.hidden && !post.user_deleted && !post.deleted_at && Boolean(post.raw);
}

export function isOrdinary(post: ForumPost): boolean {
  return post.post_type === POST_TYPE.regular && isStanding(post);
}

/** As a model is shown it. */
export function withByline({ post_number, username, accepted_answer, raw }: ForumPost): string {
  const note = accepted_answer ? " (accepted answer)" : "";
  return `Post ${post_number} by ${username ?? "a former member"}${note}:\n${raw ?? ""}`;
}

const TOPIC_PATH = /^\/t\/(?:[^/]*[^/\d][^/]*\/)?(\d{1,15})(?:\/(\d{1,9})|\/last)?\/?$/;

/** Where a path below the forum's own leads, with or without the topic's slug. */
export function topicAt(path: string): { topicId: number; postNumber?: number } | undefined {
  const [, topicId, postNumber] = TOPIC_PATH.exec(path) ?? [];
  if (!topicId) return undefined;
  return { topicId: Number(topicId), postNumber: Number(postNumber) || undefined };
}

const tagNames = z
  .array(z.union([z.string(), z.object({ name: z.string() }).transform((tag) => tag.name)]))
  .nullish()
  .transform((tags) => tags ?? []);

const topicSummary = z.object({
  id: z.int(),
  title: z.string(),
  archetype: z.string(),
  category_id: z.int().nullish(),
  visible: z.boolean(),
  closed: z.boolean().nullish(),
  archived: z.boolean().nullish(),
  tags: tagNames,
});
export type TopicSummary = z.infer<typeof topicSummary>;

const postStream = z.object({ posts: z.array(forumPost), stream: z.array(z.int()).optional() });

const forumTopic = topicSummary.extend({
  deleted_at: z.string().nullish(),
  user_id: z.int().nullish(),
  slow_mode_seconds: z.int().nullish(),
  post_stream: postStream,
  details: z.object({
    allowed_users: z.array(z.object({ id: z.int(), username: z.string() })).default([]),
    allowed_groups: z.array(z.object({ id: z.int(), name: z.string() })).default([]),
    participants: z.array(z.object({ id: z.int(), username: z.string() })).default([]),
  }),
});
export type ForumTopic = z.infer<typeof forumTopic>;

/** The topic with about 20 posts: its first, or those around `postNumber`. */
export function readTopic(
  forum: ForumClient,
  topicId: number,
  call: Call & { postNumber?: number },
): Promise<ForumTopic> {
  const path = `/t/${topicId}${call.postNumber ? `/${call.postNumber}` : ""}.json`;
  // Left empty, the filter does nothing but skip the suggested topics, which take half the time.
  const query = { include_raw: true, filter_top_level_replies: "", ...call.query };
  return forum.get(path, forumTopic, { ...call, query });
}

export async function readPosts(
  forum: ForumClient,
  topicId: number,
  postIds: number[],
  call: Call,
): Promise<ForumPost[]> {
  const query = { "post_ids[]": postIds, include_raw: true };
  const reply = z.object({ post_stream: postStream });
  return (await forum.get(`/t/${topicId}/posts.json`, reply, { ...call, query })).post_stream.posts;
}

/** Of up to 100 topics, those that the caller's lists show. PMs and muted topics are never there. */
export async function listTopics(
  forum: ForumClient,
  topicIds: number[],
  call: Call,
): Promise<TopicSummary[]> {
  const reply = z.object({ topic_list: z.object({ topics: z.array(topicSummary) }) });
  const query = { topic_ids: topicIds.join(","), per_page: 100 };
  return (await forum.get("/latest.json", reply, { ...call, query })).topic_list.topics;
}

export function postUrl(forumUrl: string, topicId: number, postNumber: number): string {
  return `${forumUrl}/t/${topicId}/${postNumber}`;
}
