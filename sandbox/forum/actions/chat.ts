import { mentionsIn } from "../cook";
import type { Forum } from "../forum";
import { ThreadLevel, type Channel, type Message, type Thread, type User } from "../records";
import { announceMessage } from "./announce";
import { notifyMentioned } from "./notify";

/** A channel without a category is for direct messages, and starts with threading on. */
export function addChannel(forum: Forum, fields: Partial<Channel>): Channel {
  const channel: Channel = {
    name: "",
    categoryId: null,
    threading: !fields.categoryId,
    group: false,
    memberIds: new Set(),
    messages: [],
    ...fields,
    id: forum.nextId("channel"),
  };
  forum.channels.set(channel.id, channel);
  return channel;
}

export function threadFrom(forum: Forum, original: Message, title: string | null = null): Thread {
  original.thread ??= { id: forum.nextId("thread"), title, original, levels: new Map() };
  forum.threads.set(original.thread.id, original.thread);
  return original.thread;
}

/** The first level that a user gets stays: someone mentioned before they wrote never tracks. */
function joinThread(forum: Forum, { thread, user, text }: Message): void {
  if (!thread) return;
  const join = (member: User | undefined, level: number): void => {
    if (member && !thread.levels.has(member.id)) thread.levels.set(member.id, level);
  };
  join(user, ThreadLevel.tracking);
  join(thread.original.user, ThreadLevel.tracking);
  for (const name of mentionsIn(text)) join(forum.userNamed(name), ThreadLevel.normal);
}

/** A reply always joins a thread, which shows only where the channel has threading on. */
export function addMessage(
  forum: Forum,
  fields: Pick<Message, "channel" | "user" | "text" | "uploads" | "inReplyTo" | "thread">,
): Message {
  const message: Message = {
    ...fields,
    id: forum.nextId("message"),
    thread: fields.thread ?? (fields.inReplyTo && threadFrom(forum, fields.inReplyTo)),
    edited: false,
    createdAt: forum.timestamp(),
    deletedAt: null,
  };
  forum.messages.set(message.id, message);
  message.channel.messages.push(message);
  joinThread(forum, message);
  announceMessage(forum, "chat_message_created", message);
  notifyMentioned(forum, message);
  return message;
}
