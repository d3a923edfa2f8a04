import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { createChannel, type Json, unique } from "../support/forum";
import { openStage, type Stage } from "../support/scene";

let stage: Stage;
let at: string;

beforeAll(async () => {
  stage = await openStage();
  at = `@${stage.bot.username}`;
});
beforeEach(() => stage.model.reply(() => `An answer, ${unique()}.`));
afterAll(() => stage.forum.close());

const asAlice = async (method: string, path: string, body?: object) =>
  (await (await stage.sessionOf("alice")).xhr(method, path, body)).body;

async function openChannel(threading: boolean): Promise<number> {
  const { id } = await createChannel(stage.forum, { threading, members: ["alice", "bob"] });
  stage.forum.onClose(() =>
    stage.forum.api("PUT", `/chat/api/channels/${id}/status.json`, { body: { status: "closed" } }),
  );
  return id;
}

async function threadOf(channelId: number, rootId: number): Promise<number> {
  return stage.until(async () => {
    const { messages } = await asAlice(
      "GET",
      `/chat/api/channels/${channelId}/messages.json?page_size=50`,
    );
    return messages.find((message: Json) => message.id === rootId).thread_id;
  });
}

test("the button opens a DM, where it needs no mention and splits a long answer cleanly", async () => {
  await stage.server.docent.settings.update({ panel: { opens: "chat" } });
  const { body } = await (await stage.panelOf("alice")).call("POST", "/quick-chat");
  const channelId = Number(body.path.split("/").pop());
  const lines = Array.from({ length: 300 }, (_, line) => `print("this is line number ${line}")`);
  stage.model.reply(() => ({
    text: [`Here:\n\n\`\`\`python\n${lines.join("\n")}\n\`\`\`\n\nDone.`],
  }));
  const asked = await stage.chat("alice", channelId, "Show me the script");

  const parts = await stage.until(async () => {
    const since = (await stage.botMessages("alice", channelId)).filter(({ id }) => id > asked);
    return (
      since.at(-1)?.message.includes("Written by AI") &&
      since.map(({ message }) => message as string)
    );
  });
  expect(parts).toHaveLength(2);
  expect(parts[0]).toMatch(/\n```$/);
  expect(parts[1]).toMatch(/^```python\n/);
  expect(parts.join("\n").match(/^print.*$/gm)).toEqual(lines);
});

test("in a channel it answers a mention, follows one person, and goes quiet with two", async () => {
  const channelId = await openChannel(false);
  await stage.chat("alice", channelId, `${at} hello`);
  const [first] = await stage.awaitMessages("alice", channelId);
  await stage.chat("alice", channelId, "Tell me more");
  await stage.awaitMessages("alice", channelId, 2);

  await stage.chat("bob", channelId, "Hi alice");
  await stage.chat("alice", channelId, "Hi bob");
  await stage.settle();
  expect(await stage.botMessages("alice", channelId)).toHaveLength(2);
  await stage.chat("bob", channelId, "Are you sure?", { in_reply_to_id: first.id });
  await stage.awaitMessages("alice", channelId, 3);
});

test("it answers in the thread, having read its first message and no other thread", async () => {
  const channelId = await openChannel(true);
  const other = await stage.chat("bob", channelId, "Lunch plans");
  await stage.chat("bob", channelId, "Noodles, I think", { in_reply_to_id: other });
  const root = await stage.chat("bob", channelId, "Error 502 after upgrade");
  await stage.chat("alice", channelId, `${at} why?`, { in_reply_to_id: root });

  await stage.awaitMessages("alice", channelId, 1, await threadOf(channelId, root));
  expect(stage.prompts().at(-1)).toContain("Error 502 after upgrade");
  expect(stage.prompts().at(-1)).not.toMatch(/Noodles|Lunch/);
  expect(await stage.botMessages("alice", channelId)).toEqual([]);
});

test("its reply starts a thread, in which it goes on without a mention, webhooks or none", async () => {
  const channelId = await openChannel(true);
  const root = await stage.chat("alice", channelId, `${at} where do I start?`);
  const thread_id = await threadOf(channelId, root);
  await stage.awaitMessages("alice", channelId, 1, thread_id);
  await stage.chat("alice", channelId, "And then?", { thread_id });
  await stage.awaitMessages("alice", channelId, 2, thread_id);

  stage.server.dropWebhooks = true;
  await stage.chat("alice", channelId, "And after that?", { thread_id });
  const { channel } = await asAlice("POST", "/chat/api/direct-message-channels.json", {
    target_usernames: [stage.bot.username],
  });
  const asked = await stage.chat("alice", channel.id, "Did you hear me?");
  await stage.settle();
  await stage.settle();
  stage.server.dropWebhooks = false;
  expect(await stage.botMessages("alice", channelId, thread_id)).toHaveLength(3);
  expect(
    (await stage.botMessages("alice", channel.id)).filter(({ id }) => id > asked),
  ).toHaveLength(1);
});
