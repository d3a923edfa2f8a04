import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";
import { forumPost } from "./topics";

/** A post as webhooks and the feeds of latest posts give it. */
export const announcedPost = forumPost.extend({
  category_id: z.int().nullish(),
  topic_archetype: z.string().optional(),
});
export type AnnouncedPost = z.infer<typeof announcedPost>;

export type Feed = "posts" | "private-posts";

/** Newest first. */
export async function readFeed(
  forum: ForumClient,
  feed: Feed,
  { before, ...call }: Call & { before?: number },
): Promise<AnnouncedPost[]> {
  const posts = z.array(announcedPost).optional();
  const schema = z.object({ latest_posts: posts, private_posts: posts });
  const reply = await forum.get(`/${feed}.json`, schema, { ...call, query: { before } });
  return reply.latest_posts ?? reply.private_posts ?? [];
}

const notification = z.object({
  id: z.int(),
  notification_type: z.int(),
  created_at: z.string(),
  topic_id: z.int().nullish(),
  post_number: z.int().nullish(),
  data: z.object({
    original_post_id: z.int().nullish(),
    chat_message_id: z.int().nullish(),
    chat_channel_id: z.int().nullish(),
    chat_thread_id: z.int().nullish(),
  }),
});
export type Notification = z.infer<typeof notification>;

export const NOTIFICATION = { mentioned: 1, replied: 2, quoted: 3, chatMention: 29 } as const;

/** A page of 60. */
export async function readNotifications(
  forum: ForumClient,
  { offset, ...call }: Call & { offset: number },
): Promise<Notification[]> {
  const reply = z.object({ notifications: z.array(notification) });
  return (await forum.get("/notifications.json", reply, { ...call, query: { offset } }))
    .notifications;
}
