import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";

export const MAX_POST_LENGTH = 32_000;

export type NewPost = { raw: string } & (
  | { topicId: number; replyTo: number; whisper: boolean }
  /** A new PM, to users and groups by name. */
  | { title: string; recipients: string[] }
);

const created = z.object({ id: z.int(), topic_id: z.int(), post_number: z.int() });
export type CreatedPost = z.infer<typeof created>;

/** Undefined when the forum holds the post for approval. */
export async function createPost(
  forum: ForumClient,
  post: NewPost,
  call: Call,
): Promise<CreatedPost | undefined> {
  const where =
    "topicId" in post
      ? {
          topic_id: post.topicId,
          reply_to_post_number: post.replyTo,
          // As a JSON boolean it would be ignored, and the post would be public.
          whisper: String(post.whisper),
        }
      : {
          title: post.title,
          archetype: "private_message",
          target_recipients: post.recipients.join(","),
        };
  const body = { raw: post.raw, skip_validations: true, ...where };
  const held = z.object({ action: z.literal("enqueued") }).transform(() => undefined);
  return forum.request("POST", "/posts.json", z.union([created, held]), { ...call, body });
}

export async function retitleTopic(
  forum: ForumClient,
  topicId: number,
  title: string,
  call: Call,
): Promise<void> {
  await forum.request("PUT", `/t/-/${topicId}.json`, z.unknown(), { ...call, body: { title } });
}

export async function listSentMessages(
  forum: ForumClient,
  username: string,
  call: Call,
): Promise<{ id: number; title: string; created_at: string }[]> {
  const topic = z.object({ id: z.int(), title: z.string(), created_at: z.string() });
  const reply = z.object({ topic_list: z.object({ topics: z.array(topic) }) });
  const path = `/topics/private-messages-sent/${encodeURIComponent(username)}.json`;
  return (await forum.get(path, reply, call)).topic_list.topics;
}
