import { expect, test } from "vitest";
import { createChannel, type Json, unique } from "../../support/forum";
import { bot, forum, hooks, ids, member } from "./world";

const send = (channel: Json, as: string, fields = {}) =>
  forum.api("POST", `/chat/${channel.id}.json`, { as, body: { message: unique("Hi"), ...fields } });
const sent = async (...call: Parameters<typeof send>) => (await send(...call)).body.message_id;

async function announced(id: number, event = "chat_message_created") {
  return (await hooks.next(event, ({ message }) => message.id === id)).payload;
}

export function chat() {
  test("a channel takes messages of up to 6,000 characters from those who joined", async () => {
    const channel = await createChannel(forum);
    expect((await send(channel, bot.username)).status).toBe(404);
    await forum.ok("POST", `/chat/api/channels/${channel.id}/memberships/me.json`, {
      as: bot.username,
    });
    expect((await send(channel, bot.username, { message: "x".repeat(6001) })).status).toBe(422);

    const message = `Hello @admin ${unique()}`;
    const id = await sent(channel, bot.username, { message });
    const payload = await announced(id);
    expect(payload).toMatchObject({
      message: { message, chat_channel_id: channel.id, user: { id: bot.id }, mentioned_users: [] },
      channel: { chatable_type: "Category", chatable_id: 4, threading_enabled: false },
    });
    expect(payload.message).not.toHaveProperty("thread_id");

    await forum.ok("PUT", `/chat/api/channels/${channel.id}/messages/${id}.json`, {
      as: bot.username,
      body: { message: "Second thoughts" },
    });
    expect((await announced(id, "chat_message_edited")).message.message).toBe("Second thoughts");
  });

  test("history is read backwards from a message, and replies name their parent", async () => {
    const channel = await createChannel(forum);
    const all = [
      await sent(channel, "admin"),
      await sent(channel, "admin"),
      await sent(channel, "admin"),
    ];
    all.push(await sent(channel, "admin", { in_reply_to_id: all[0] }));
    const history = (query: string) =>
      forum.ok("GET", `/chat/api/channels/${channel.id}/messages.json?${query}`);

    const { messages } = await history("page_size=50");
    expect(ids(messages)).toEqual(all);
    expect(messages[3].in_reply_to).toMatchObject({ id: all[0], user: { username: "admin" } });
    const past = await history(`page_size=2&direction=past&target_message_id=${all[3]}`);
    expect(ids(past.messages)).toEqual(all.slice(1, 3));
    const future = await history(`page_size=50&direction=future&target_message_id=${all[1]}`);
    expect(ids(future.messages)).toEqual(all.slice(2));
  });

  test("with threading on, a reply starts a thread and leaves the channel's own history", async () => {
    const channel = await createChannel(forum, { threading: true });
    const root = await sent(channel, "admin");
    const reply = await sent(channel, "admin", { in_reply_to_id: root });
    const { thread_id } = (await announced(reply)).message;
    const next = await sent(channel, "admin", { thread_id });
    const read = (path: string) => forum.ok("GET", `/chat/api/channels/${channel.id}/${path}.json`);

    expect((await read("messages")).messages).toMatchObject([{ id: root, thread_id }]);
    expect(ids((await read(`threads/${thread_id}/messages`)).messages)).toEqual([
      root,
      reply,
      next,
    ]);
    const past = `/chat/api/channels/${channel.id}/threads/${thread_id}/messages.json?direction=past`;
    expect(ids((await forum.ok("GET", past)).messages)).toEqual([root, reply]);
    const fromLast = await forum.ok("GET", `${past}&fetch_from_last_message=true`);
    expect(ids(fromLast.messages)).toEqual([root, reply, next]);
    expect((await read(`threads/${thread_id}`)).thread.original_message.id).toBe(root);
  });

  test("a direct message channel is reused, announced, and closed to admins", async () => {
    const open = async (as: string, target: string) => {
      const body = { target_usernames: [target] };
      return (await forum.ok("POST", "/chat/api/direct-message-channels.json", { as, body }))
        .channel;
    };
    const channel = await open(member.username, bot.username);
    expect((await open(bot.username, member.username)).id).toBe(channel.id);

    const id = await sent(channel, member.username);
    expect((await announced(id)).channel).toMatchObject({
      chatable_type: "DirectMessage",
      threading_enabled: true,
      chatable: { group: false, users: [{ username: bot.username }] },
    });
    const mine = await forum.ok("GET", "/chat/api/me/channels.json", { as: bot.username });
    expect(mine.direct_message_channels).toMatchObject([{ id: channel.id, last_message: { id } }]);
    expect((await forum.api("GET", `/chat/api/channels/${channel.id}/messages.json`)).status).toBe(
      403,
    );
  });
}
