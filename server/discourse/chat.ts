import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";
import { recentUploadIds, SHOWN_UPLOAD } from "./uploads";

export const MAX_CHAT_LENGTH = 6000;

/** A deleted account is sent without an id. */
const chatUser = z.object({ id: z.int().nullish(), username: z.string() });

export const chatMessage = z.object({
  id: z.int(),
  message: z.string().nullish(),
  created_at: z.string(),
  deleted_at: z.string().nullish(),
  user: chatUser.extend({ admin: z.boolean().nullish(), moderator: z.boolean().nullish() }),
  thread_id: z.int().nullish(),
  /** On a thread's first message. */
  thread: z.object({ title: z.string().nullish() }).nullish(),
  in_reply_to: z.object({ id: z.int(), user: chatUser }).nullish(),
  uploads: z
    .array(z.object({ short_url: z.string().nullish(), original_filename: z.string().nullish() }))
    .nullish(),
});
export type ChatMessage = z.infer<typeof chatMessage>;

export const chatChannel = z.object({
  id: z.int(),
  title: z.string().nullish(),
  chatable_type: z.string(),
  chatable_id: z.int(),
  /** A DM's users leave out whoever it was serialised for. */
  chatable: z.object({ users: z.array(chatUser).optional() }).nullish(),
  last_message: z.object({ id: z.int().nullish() }).nullish(),
  current_user_membership: z.object({ following: z.boolean() }).nullish(),
});
export type ChatChannel = z.infer<typeof chatChannel>;

export const isDirect = (channel: ChatChannel): boolean =>
  channel.chatable_type === "DirectMessage";

export interface ChatPlace {
  channelId: number;
  threadId?: number;
}

const channelReply = z.object({ channel: chatChannel });

function pathOf({ channelId, threadId }: ChatPlace): string {
  return `/chat/api/channels/${channelId}${threadId ? `/threads/${threadId}` : ""}`;
}

export async function readChannel(
  forum: ForumClient,
  id: number,
  call: Call,
): Promise<ChatChannel> {
  return (await forum.get(`${pathOf({ channelId: id })}.json`, channelReply, call)).channel;
}

/** Oldest first: up to 25 on each side of a message, or up to 50 after one, or the latest 50. */
export async function readMessages(
  forum: ForumClient,
  place: ChatPlace,
  { around, after, ...call }: Call & { around?: number; after?: number },
): Promise<ChatMessage[]> {
  const direction = around ? undefined : after ? "future" : "past";
  // With no target, a thread is read from where the caller last read it.
  const fetch_from_last_message = direction === "past" || undefined;
  const query = {
    page_size: 50,
    target_message_id: around ?? after,
    direction,
    fetch_from_last_message,
  };
  const reply = z.object({ messages: z.array(chatMessage) });
  return (await forum.get(`${pathOf(place)}/messages.json`, reply, { ...call, query })).messages;
}

export async function readThread(
  forum: ForumClient,
  place: ChatPlace,
  call: Call,
): Promise<{ title?: string | null; original_message: ChatMessage }> {
  const thread = z.object({ title: z.string().nullish(), original_message: chatMessage });
  return (await forum.get(`${pathOf(place)}.json`, z.object({ thread }), call)).thread;
}

export async function sendMessage(
  forum: ForumClient,
  { channelId, threadId }: ChatPlace,
  { text, inReplyToId, ...call }: Call & { text: string; inReplyToId?: number },
): Promise<number> {
  await forum.chatBudget.take("reply", call.signal);
  const upload_ids: number[] = [];
  const message = text.replace(SHOWN_UPLOAD, (picture, address: string) => {
    const id = recentUploadIds.get(address);
    if (id) upload_ids.push(id);
    return id ? "" : picture;
  });
  const body = { message, upload_ids, thread_id: threadId, in_reply_to_id: inReplyToId };
  const reply = z.object({ message_id: z.int() });
  return (await forum.request("POST", `/chat/${channelId}.json`, reply, { ...call, body }))
    .message_id;
}

export async function joinChannel(
  forum: ForumClient,
  channelId: number,
  call: Call,
): Promise<void> {
  await forum.request("POST", `${pathOf({ channelId })}/memberships/me.json`, z.unknown(), call);
}

/** Puts a thread's new replies into the caller's list of unread ones. */
export async function trackThread(forum: ForumClient, place: ChatPlace, call: Call): Promise<void> {
  const path = `${pathOf(place)}/notifications-settings/me.json`;
  await forum.request("PUT", path, z.unknown(), { ...call, body: { notification_level: 2 } });
}

export async function openDirectChannel(
  forum: ForumClient,
  username: string,
  call: Call,
): Promise<ChatChannel> {
  const body = { target_usernames: [username] };
  const path = "/chat/api/direct-message-channels.json";
  return (await forum.request("POST", path, channelReply, { ...call, body })).channel;
}

export async function listOpenChannels(forum: ForumClient, call: Call): Promise<ChatChannel[]> {
  const reply = z.object({ channels: z.array(chatChannel) });
  const query = { status: "open", limit: 100 };
  return (await forum.get("/chat/api/channels.json", reply, { ...call, query })).channels;
}

const followed = z
  .object({
    public_channels: z.array(chatChannel),
    direct_message_channels: z.array(chatChannel),
    /** By channel and thread: when its last unread reply was written. */
    unread_thread_overview: z.record(z.string(), z.record(z.string(), z.string())).nullish(),
  })
  .transform((reply) => ({
    channels: [...reply.public_channels, ...reply.direct_message_channels],
    unreadThreads: reply.unread_thread_overview ?? {},
  }));

export function listFollowedChannels(
  forum: ForumClient,
  call: Call,
): Promise<z.infer<typeof followed>> {
  return forum.get("/chat/api/me/channels.json", followed, call);
}
