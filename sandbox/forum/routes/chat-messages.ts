import { announceMessage } from "../actions/announce";
import { addMessage, threadFrom } from "../actions/chat";
import { notifyMentioned } from "../actions/notify";
import { ensure, ForumError, found, invalid, notFound, rateLimited } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, signedIn } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import type { Message, Thread, Upload, User } from "../records";
import { isInMainStream, messageView, threadView } from "../views/chat";
import { channelOf } from "./chat-channels";

const PAGE_SIZE = 50;
const SILENCED_MS = 30 * 60_000;

function textOf(c: ForumContext): string {
  const text = c.var.params.text("message") ?? "";
  const max = c.var.guardian.forum.settings.chat_maximum_message_length;
  if (!text.trim() && uploadsOf(c).length === 0)
    throw new ForumError(400, { failed: "FAILED", errors: ["Write a message."] });
  if ([...text].length > max) throw invalid(`A message can have ${max} characters at most.`);
  return text;
}

/** Other people's uploads are passed over. */
function uploadsOf(c: ForumContext): Upload[] {
  const { guardian, params } = c.var;
  const uploads = params.ids("upload_ids").flatMap((id) => guardian.forum.uploads.get(id) ?? []);
  // A file that several have uploaded belongs to the first.
  return uploads.filter(({ userIds }) => [...userIds][0] === signedIn(c).id);
}

function history(c: ForumContext, all: Message[], targetId: number | undefined): Response {
  const { guardian, params } = c.var;
  const messages = all.filter((m) => !m.deletedAt || guardian.staff || m.user === guardian.user);
  const size = Math.min(params.number("page_size") ?? PAGE_SIZE, PAGE_SIZE);
  const direction = params.text("direction");
  let page = direction === "future" ? messages.slice(0, size) : messages.slice(-size);
  if (targetId !== undefined) {
    const past = messages.filter(({ id }) => id < targetId);
    const future = messages.filter(({ id }) => id > targetId);
    const target = messages.filter(({ id }) => id === targetId);
    if (direction === "past") page = past.slice(-size);
    else if (direction === "future") page = future.slice(0, size);
    else page = [...past.slice(-PAGE_SIZE / 2), ...target, ...future.slice(0, PAGE_SIZE / 2)];
  }
  return c.json({
    messages: page.map((message) => messageView(guardian, message)),
    meta: {
      target_message_id: targetId ?? null,
      can_load_more_past: page.length > 0 && page[0] !== messages[0],
      can_load_more_future: page.length > 0 && page.at(-1) !== messages.at(-1),
    },
  });
}

export function chatMessageRoutes(forum: Forum): Routes {
  const routes = createRoutes().basePath("/chat");

  function messageIn(c: ForumContext, id: number): Message {
    const message = forum.messages.get(id);
    return found(message?.channel === channelOf(c) ? message : undefined);
  }

  function threadIn(c: ForumContext, id: number): Thread {
    const thread = forum.threads.get(id);
    return found(thread?.original.channel === channelOf(c) ? thread : undefined);
  }

  /** Whoever goes past the limit is silenced for half an hour. */
  function limit(user: User): void {
    ensure(!user.silencedTill || user.silencedTill < forum.timestamp());
    const max = forum.settings.chat_allowed_messages_for_other_trust_levels;
    const wait = forum.limiter.attempt(`chat ${user.id}`, { max, seconds: 30 });
    if (wait === 0) return;
    user.silencedTill = new Date(forum.now() + SILENCED_MS).toISOString();
    throw rateLimited(wait);
  }

  routes.post("/:id{\\d+}", (c) => {
    const { guardian, params } = c.var;
    const user = signedIn(c);
    if (!guardian.staff) limit(user);
    const text = textOf(c);
    const channel = found(forum.channels.get(idParam(c)));
    if (!channel.memberIds.has(user.id)) throw notFound();
    ensure(guardian.canInChannel(channel, "reply"));
    const parentId = params.number("in_reply_to_id");
    const threadId = params.number("thread_id");
    const inReplyTo = parentId === undefined ? undefined : messageIn(c, parentId);
    const thread = threadId === undefined ? undefined : threadIn(c, threadId);
    const message = addMessage(forum, {
      channel,
      user,
      text,
      inReplyTo,
      thread,
      uploads: uploadsOf(c),
    });
    return c.json({ ...OK, message_id: message.id });
  });

  routes.get("/api/channels/:id/messages", (c) => {
    const targetId = c.var.params.number("target_message_id");
    if (targetId !== undefined) messageIn(c, targetId);
    return history(c, channelOf(c).messages.filter(isInMainStream), targetId);
  });

  routes.put("/api/channels/:id/messages/:message", (c) => {
    const message = messageIn(c, idParam(c, "message"));
    ensure(message.user === signedIn(c));
    Object.assign(message, { text: textOf(c), uploads: uploadsOf(c), edited: true });
    announceMessage(forum, "chat_message_edited", message);
    notifyMentioned(forum, message);
    return c.json({ ...OK, message_id: message.id });
  });

  routes.delete("/api/channels/:id/messages/:message", (c) => {
    const message = messageIn(c, idParam(c, "message"));
    ensure(message.user === signedIn(c) || c.var.guardian.staff);
    message.deletedAt = forum.timestamp();
    announceMessage(forum, "chat_message_trashed", message);
    return c.json(OK);
  });

  routes.post("/api/channels/:id/threads", (c) => {
    const { params } = c.var;
    const original = messageIn(c, params.number("original_message_id") ?? 0);
    if (!original.channel.threading) throw notFound();
    return c.json(threadView(threadFrom(forum, original, params.text("title"))));
  });

  routes.get("/api/channels/:id/threads/:thread", (c) =>
    c.json({ thread: threadView(threadIn(c, idParam(c, "thread"))) }),
  );

  routes.put("/api/channels/:id/threads/:thread/notifications-settings/me", (c) => {
    const thread = threadIn(c, idParam(c, "thread"));
    const level = Number(c.var.params.required("notification_level"));
    thread.levels.set(signedIn(c).id, level);
    return c.json({ membership: { thread_id: thread.id, notification_level: level } });
  });

  routes.get("/api/channels/:id/threads/:thread/messages", (c) => {
    const thread = threadIn(c, idParam(c, "thread"));
    const messages = thread.original.channel.messages.filter((m) => m.thread === thread);
    const { params } = c.var;
    if (params.flag("fetch_from_last_message")) return history(c, messages, undefined);
    // Without a target it starts from the last message read, and writing one marks it as read.
    const lastRead = messages.findLast((m) => m.user === signedIn(c) && m !== thread.original);
    return history(c, messages, params.number("target_message_id") ?? lastRead?.id);
  });

  return routes;
}
