import { cook, excerptOf, mentionsIn, slugOf } from "../cook";
import type { Guardian } from "../guardian";
import { isStaff } from "../membership";
import { ThreadLevel, type Channel, type Message, type Thread, type User } from "../records";
import { basicCategoryView } from "./categories";
import { uploadView } from "./uploads";
import { basicUserView, type View } from "./users";

function basicMessageView(message: Message): View {
  const { user } = message;
  const cooked = cook(message.text);
  return {
    id: message.id,
    cooked,
    excerpt: excerptOf(cooked),
    user: {
      ...basicUserView(user),
      admin: user.admin,
      moderator: user.moderator,
      staff: isStaff(user),
    },
  };
}

export function messageView(guardian: Guardian, message: Message): View {
  const { channel, thread, inReplyTo } = message;
  const mentioned = mentionsIn(message.text).flatMap((n) => guardian.forum.userNamed(n) ?? []);
  const threaded = channel.threading ? thread : undefined;
  return {
    ...basicMessageView(message),
    message: message.text,
    created_at: message.createdAt,
    deleted_at: message.deletedAt ?? undefined,
    edited: message.edited || undefined,
    chat_channel_id: channel.id,
    thread_id: channel.threading ? (thread?.id ?? null) : undefined,
    thread: threaded?.original === message ? threadView(threaded) : undefined,
    in_reply_to: inReplyTo && basicMessageView(inReplyTo),
    mentioned_users: mentioned.map(basicUserView),
    streaming: false,
    uploads: (message.uploads ?? []).map(uploadView),
  };
}

export function threadView(thread: Thread): View {
  const { original } = thread;
  const messages = original.channel.messages.filter((m) => m.thread === thread && !m.deletedAt);
  return {
    id: thread.id,
    title: thread.title,
    status: "open",
    channel_id: original.channel.id,
    reply_count: messages.length - 1,
    last_message_id: messages.at(-1)?.id,
    force: false,
    original_message: {
      ...basicMessageView(original),
      message: original.text,
      created_at: original.createdAt,
    },
  };
}

/** A direct message channel is described without the user who is looking. */
export function channelView(guardian: Guardian, channel: Channel): View {
  const { forum, user } = guardian;
  const category = forum.categoryOf(channel);
  const members = category ? [] : forum.usersWithIds(channel.memberIds);
  const others = members.length > 1 ? members.filter((member) => member !== user) : members;
  const last = channel.messages.findLast((m) => !m.deletedAt && isInMainStream(m));
  return {
    id: channel.id,
    title: channel.name || others.map(({ username }) => username).join(", "),
    slug: category ? slugOf(channel.name) : null,
    status: "open",
    chatable_type: category ? "Category" : "DirectMessage",
    chatable_id: category?.id ?? channel.id,
    chatable: category
      ? basicCategoryView(category)
      : { group: channel.group, users: others.map(basicUserView) },
    threading_enabled: channel.threading,
    memberships_count: channel.memberIds.size,
    current_user_membership:
      user && channel.memberIds.has(user.id)
        ? { following: true, chat_channel_id: channel.id }
        : undefined,
    last_message: { id: last?.id ?? null, message: last?.text, created_at: last?.createdAt },
  };
}

export function isInMainStream(message: Message): boolean {
  return !message.channel.threading || !message.thread || message.thread.original === message;
}

/** By thread that the user tracks: the time of its last reply, if that is someone else's. */
export function unreadThreads(channel: Channel, user: User): Record<number, string> {
  const messages = channel.threading ? channel.messages.filter((m) => !m.deletedAt) : [];
  const tracks = ({ levels }: Thread): boolean =>
    (levels.get(user.id) ?? 0) >= ThreadLevel.tracking;
  const lastReplies = new Map(messages.map((message) => [message.thread, message]));
  return Object.fromEntries(
    [...lastReplies].flatMap(([thread, last]) =>
      thread && tracks(thread) && last.user !== user ? [[thread.id, last.createdAt]] : [],
    ),
  );
}
