import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";
import { forumPost } from "./topics";

const latestPost = forumPost.extend({ topic_title: z.string(), category_id: z.int().nullish() });
export type LatestPost = z.infer<typeof latestPost>;

/** The 50 posts with the highest ids below `before`, of the listed topics that the caller sees. */
export async function listLatestPosts(
  forum: ForumClient,
  before: number | undefined,
  call: Call,
): Promise<LatestPost[]> {
  const reply = z.object({ latest_posts: z.array(latestPost) });
  return (await forum.get("/posts.json", reply, { ...call, query: { before } })).latest_posts;
}
