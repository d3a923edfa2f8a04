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

const listedPost = announcedPost.extend({ topic_title: z.string() });
export type ListedPost = z.infer<typeof listedPost>;

// Never a default: the index takes an empty page to mean that the posts are gone.
const FEEDS = {
  posts: z.object({ latest_posts: z.array(listedPost) }).transform((it) => it.latest_posts),
  "private-posts": z
    .object({ private_posts: z.array(listedPost) })
    .transform((it) => it.private_posts),
};

/** The 50 posts with the highest ids below `before` that the caller sees, newest first. */
export function readFeed(
  forum: ForumClient,
  feed: Feed,
  { before, ...call }: Call & { before?: number },
): Promise<ListedPost[]> {
  return forum.get(`/${feed}.json`, FEEDS[feed], { ...call, query: { before } });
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
