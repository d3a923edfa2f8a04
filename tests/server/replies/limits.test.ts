import { afterEach, expect, test } from "vitest";
import type { SettingChanges } from "../../../server/settings/schema";
import {
  changeSiteSettings,
  createCategory,
  createChannel,
  createGroup,
  createPost,
  createPrivateMessage,
  createTopic,
  type Json,
} from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(() => stage.forum.close());

const open = async (settings: SettingChanges = {}) =>
  (stage = await openStage({ start: false, settings }));
const change = (settings: SettingChanges) => stage.server.docent.settings.update(settings);

async function repliesTo(post: Json | Promise<Json>) {
  const { topic_id } = await post;
  await stage.settle();
  return stage.botPosts(topic_id);
}
const ask = (fields: object = {}) => createTopic(stage.forum, { raw: "@docent hello", ...fields });

test("the switches for PMs and chat", async () => {
  await open({ replies: { privateMessages: false, chat: false } });
  const { id } = await createChannel(stage.forum, { members: ["alice", "docent"] });
  await stage.chat("alice", id, "@docent hello");
  expect(
    await repliesTo(createPrivateMessage(stage.forum, { to: ["docent"], raw: "@docent hello" })),
  ).toEqual([]);
  expect(await stage.botMessages("alice", id)).toEqual([]);
  expect(await repliesTo(ask())).toHaveLength(1);
});

test("the category list takes in subcategories and nothing else", async () => {
  await open();
  const parent = await createCategory(stage.forum);
  const child = await createCategory(stage.forum, { parentId: parent.id });
  await stage.server.docent.map.refresh({ priority: "reply" });
  await change({ replies: { categories: [parent.id] } });
  expect(await repliesTo(ask({ categoryId: child.id }))).toHaveLength(1);
  expect(await repliesTo(ask())).toEqual([]);
});

test("a member who opted out is answered only when they ask", async () => {
  await open({ replies: { autoReply: { 4: { mode: "always" } } } });
  await (await stage.panelOf("alice")).call("PUT", "/preferences", { optedOut: true });
  expect(await repliesTo(createTopic(stage.forum))).toEqual([]);
  const { topic_id } = await ask();
  await stage.awaitPosts(topic_id);
  expect(await repliesTo(createPost(stage.forum, { topic_id }))).toHaveLength(1);
  expect(await repliesTo(createTopic(stage.forum, { as: "bob" }))).toHaveLength(1);
});

test("bots are never answered, and an unlisted one only a few times", async () => {
  await open({ replies: { otherBots: ["BOB"] } });
  expect(await repliesTo(ask({ as: "bob" }))).toEqual([]);
  expect(await repliesTo(ask({ as: "system" }))).toEqual([]);

  const { topic_id } = await ask();
  for (let turn = 0; turn < 6; turn++) {
    await stage.settle();
    await createPost(stage.forum, { topic_id, raw: `@docent turn ${turn}` });
  }
  expect(await repliesTo({ topic_id })).toHaveLength(6);
});

test("a hidden group gives access, and ordinary posts use no quota", async () => {
  await open();
  const { name } = await createGroup(stage.forum, { members: ["alice"], hidden: true });
  await change({ access: { low: { groups: [name], weeklyQuestions: 1 } } });
  expect(await repliesTo(ask({ as: "bob" }))).toEqual([]);
  expect(await repliesTo(createTopic(stage.forum))).toEqual([]);
  expect((await repliesTo(ask()))[0].raw).toContain("Written by AI");
  expect((await repliesTo(ask()))[0].raw).toMatch(
    /this week's allowance\. Try again after \d{4}-.* UTC/,
  );
  expect(stage.model.requests).toHaveLength(1);
});

test("one member's unanswered messages do not take the forum's calls from the others", async () => {
  stage = await openStage({
    start: false,
    webhooks: false,
    settings: { access: { low: { groups: ["staff"] } } },
    environment: { DOCENT_KEYED_CALLS_PER_MINUTE: "60" },
  });
  for (let n = 0; n < 25; n++) await ask();
  expect(await repliesTo(ask({ as: "admin" }))).toHaveLength(1);
  const held = await stage.server.docent.store.db
    .selectFrom("inbox")
    .select("due_at")
    .where("state", "=", "waiting")
    .execute();
  expect(held).toHaveLength(15);
  expect(new Set(held.map((it) => it.due_at)).size).toBe(1);
});

test("a group DM's talk is not read unless it is for the bot", async () => {
  await open();
  const { channel } = await stage.forum.ok("POST", "/chat/api/direct-message-channels.json", {
    as: "alice",
    body: { target_usernames: ["docent", "bob"] },
  });
  await stage.chat("alice", channel.id, "Lunch, Bob?");
  const asked = await stage.chat("alice", channel.id, "@docent where should we eat?");
  await stage.awaitMessages("alice", channel.id);
  await stage.settle();
  const taken = stage.server.docent.store.db.selectFrom("inbox").select("message_id");
  expect(await taken.execute()).toEqual([{ message_id: asked }]);
});

test("a long topic gives its first post, a window of posts, and only new quotes", async () => {
  await open({ replies: { lookBehind: 3 } });
  const { topic_id } = await createTopic(stage.forum, { raw: "The opening words" });
  for (let number = 2; number <= 40; number++) {
    await createPost(stage.forum, { topic_id, as: "bob", raw: `Remark number ${number}.` });
  }
  const quote = (number: number) =>
    `[quote="bob, post:${number}, topic:${topic_id}"]\nRemark number ${number}.\n[/quote]\n`;
  await repliesTo(
    createPost(stage.forum, { topic_id, raw: `${quote(40)}${quote(7)}@docent compare` }),
  );
  const [prompt = ""] = stage.prompts();
  expect(prompt).toContain("The opening words");
  expect(prompt.match(/Remark number \d+/g)).toEqual(
    [38, 39, 40, 7].map((it) => `Remark number ${it}`),
  );
});

test("a reply to a deleted post is answered", async () => {
  await open();
  const { topic_id } = await createTopic(stage.forum);
  const gone = await createPost(stage.forum, { topic_id, as: "bob", raw: "Soon to be removed" });
  await stage.forum.ok("DELETE", `/posts/${gone.id}.json`);
  const question = createPost(stage.forum, {
    topic_id,
    raw: "@docent why?",
    reply_to_post_number: 2,
  });
  expect(await repliesTo(question)).toHaveLength(1);
  expect(stage.prompts()[0]).not.toContain("Soon to be removed");
});

test("it reads the category's pinned topic and the asker's bio only when told to", async () => {
  await open();
  const pinned = await createTopic(stage.forum, { as: "admin", raw: "House rules: be kind" });
  await stage.forum.ok("PUT", `/t/${pinned.topic_id}/status.json`, {
    body: { status: "pinned", enabled: "true" },
  });
  await stage.forum.ok("PUT", "/u/alice.json", { body: { bio_raw: "I keep bees" } });
  await repliesTo(ask());
  await change({ replies: { readCategory: true, readBio: true } });
  await repliesTo(ask());
  expect(stage.prompts()[0]).not.toMatch(/House rules|bees/);
  expect(stage.prompts()[1]).toMatch(/House rules[^]*bees/);
});

test("private and public places have their own persona", async () => {
  await open({ prompts: { private: "Whispering %{bot}", public: "Booming %{bot}" } });
  await repliesTo(ask());
  await repliesTo(createPrivateMessage(stage.forum, { to: ["docent"] }));
  expect(stage.prompts().map((prompt) => prompt.split("\n")[0])).toEqual([
    "Booming Docent",
    "Whispering Docent",
  ]);
});

test("it answers on a forum that requires login", async () => {
  await open();
  await changeSiteSettings(stage.forum, { login_required: true });
  expect(await repliesTo(ask())).toHaveLength(1);
});

test("a category's prompt survives a first post that is too long for the model", async () => {
  await open({ replies: { autoReply: { 4: { mode: "always", prompt: "Welcome me." } } } });
  await repliesTo(createTopic(stage.forum, { raw: "On and on. ".repeat(2800) }));
  expect(stage.prompts()[0]).toMatch(/…\n\nWelcome me\./);
});

test("a topic that began by e-mail is answered as for a visitor", async () => {
  await open();
  const group = await createGroup(stage.forum, { members: ["docent"] });
  const { id } = await createCategory(stage.forum, { permissions: { staff: 1, [group.name]: 1 } });
  await createTopic(stage.forum, {
    as: "admin",
    categoryId: id,
    title: "An earlier refund ticket",
    raw: "My refund: CANARY-8",
  });
  await change({ knowledge: { categories: [id] } });
  await stage.server.docent.map.refresh({ priority: "reply" });
  await stage.server.docent.knowledge.catchUp();
  const ticket = () =>
    ask({ as: "admin", categoryId: id, raw: "@docent what about a refund ticket?" });
  await repliesTo(ticket());
  expect(stage.prompts()[0]).toContain("CANARY-8");

  stage.forum.sandbox!.controls.beforeRequest = async ({ path, query, key }) => {
    if (!/^\/t\/\d+\/1\.json/.test(path) || !key || query.includes("plain")) return undefined;
    const headers = { "api-key": key, "api-username": "docent" };
    const topic = await (
      await fetch(`${stage.forum.url}${path}?include_raw=true&plain`, { headers })
    ).json();
    topic.post_stream.posts[0].via_email = true;
    return Response.json(topic);
  };
  await repliesTo(ticket());
  expect(stage.prompts()[1]).not.toContain("CANARY");
});
