import { expect, test } from "vitest";
import {
  createCategory,
  createChannel,
  createPost,
  createPrivateMessage,
  type Json,
  unique,
} from "../../support/forum";
import { adminReply, adminTopic, bot, forum, ids, visit } from "./world";

function notified(matches: (data: Json) => boolean) {
  const path = `/notifications.json?username=${bot.username}`;
  const read = async () =>
    (await forum.ok("GET", path)).notifications.find((it: Json) => matches(it.data));
  return expect.poll(read, { timeout: 30_000, interval: 250 });
}

const aboutPost = ({ id }: Json) => notified((data) => data.original_post_id === id);

export function catchingUp() {
  test("mentions, replies, quotes and messages notify", async () => {
    const mention = await adminTopic({ raw: `A question for @${bot.username}, ${unique()}.` });
    const { topic_id } = mention;
    await aboutPost(mention).toMatchObject({ notification_type: 1, topic_id, post_number: 1 });

    await createPost(forum, { as: bot.username, topic_id });
    const reply = await adminReply(mention, { reply_to_post_number: 2 });
    await aboutPost(reply).toMatchObject({ notification_type: 2, post_number: 3 });

    const raw = `[quote="${bot.username}, post:2, topic:${topic_id}"]\nSome words\n[/quote]\n\n${unique()}`;
    await aboutPost(await adminTopic({ raw })).toMatchObject({ notification_type: 3 });

    const pm = await createPrivateMessage(forum, {
      as: "admin",
      to: [bot.username],
      raw: `Hello @${bot.username}`,
    });
    await aboutPost(pm).toMatchObject({ notification_type: 6 });
  });

  test("a joined channel tells of mentions, and of replies in threads that the bot tracks", async () => {
    const channel = await createChannel(forum, { threading: true, members: [bot.username] });
    const base = `/chat/api/channels/${channel.id}`;
    const send = async (as: string, body: object) =>
      (await forum.ok("POST", `/chat/${channel.id}.json`, { as, body })).message_id;
    const root = await send("admin", { message: "Error 502 after an upgrade" });
    const thread = await forum.ok("POST", `${base}/threads.json`, {
      body: { original_message_id: root, title: "Upgrade" },
    });
    const mention = await send("admin", { message: `@${bot.username} why?`, thread_id: thread.id });
    await notified((data) => data.chat_message_id === mention).toMatchObject({
      notification_type: 29,
      data: { chat_channel_id: channel.id, chat_thread_id: thread.id },
    });

    await send(bot.username, { message: "Which version?", thread_id: thread.id });
    await send("admin", { message: "The newest", thread_id: thread.id });
    const followed = () => forum.ok("GET", "/chat/api/me/channels.json", { as: bot.username });
    // Whoever is mentioned in a thread before writing in it does not track it.
    expect((await followed()).unread_thread_overview[channel.id]).toBeUndefined();
    await forum.ok("PUT", `${base}/threads/${thread.id}/notifications-settings/me.json`, {
      as: bot.username,
      body: { notification_level: 2 },
    });
    const mine = await followed();
    expect(mine.unread_thread_overview[channel.id]).toEqual({ [thread.id]: expect.any(String) });
    expect(mine.public_channels.find(({ id }: Json) => id === channel.id)).toMatchObject({
      last_message: { id: root },
      current_user_membership: { following: true },
    });

    const around = await forum.ok("GET", `${base}/messages.json?target_message_id=${root}`);
    expect(around.messages).toMatchObject([{ id: root, thread: { title: "Upgrade" } }]);
    expect((await forum.ok("GET", `${base}/threads/${thread.id}.json`)).thread).toMatchObject({
      title: "Upgrade",
      original_message: {
        message: "Error 502 after an upgrade",
        created_at: expect.any(String),
        user: { username: "admin" },
      },
    });
  });

  test("a category's list starts with its pinned topic, and can leave out subcategories", async () => {
    const parent = await createCategory(forum);
    const child = await createCategory(forum, { parentId: parent.id });
    const own = await adminTopic({ categoryId: parent.id });
    const below = await adminTopic({ categoryId: child.id });
    const list = async (query: string) =>
      (await visit(`/latest.json?category=${parent.id}&${query}`)).body.topic_list.topics;

    expect(await list("no_subcategories=true")).toMatchObject([
      { pinned: true },
      { id: own.topic_id },
    ]);
    expect(ids(await list(""))).toContain(below.topic_id);
    expect(await list("per_page=2")).toHaveLength(2);
  });

  test("a member's bio is public", async () => {
    await forum.ok("PUT", `/u/${bot.username}.json`, {
      body: { bio_raw: "I answer *questions*." },
    });
    expect((await visit(`/u/${bot.username}.json`)).body.user.bio_raw).toBe(
      "I answer *questions*.",
    );
  });
}
