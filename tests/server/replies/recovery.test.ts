import { afterEach, expect, test, vi } from "vitest";
import type { ApiCall } from "../../../sandbox/forum";
import { Inbox } from "../../../server/replies/inbox";
import type { DocentOptions } from "../../support/docent";
import {
  createCategory,
  createChannel,
  createPost,
  createPrivateMessage,
  createTopic,
} from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(() => stage.forum.close());

async function open(options: DocentOptions = {}) {
  stage = await openStage({ start: false, webhooks: false, ...options });
  stage.model.reply(() => `Answer ${stage.model.requests.length}.`);
  return stage.forum.sandbox!;
}

const members = ["alice", "docent"];
const db = () => stage.server.docent.store.db;
const charged = async (id: number) =>
  50 - (await stage.server.docent.quotas.balance(id, "low")).left;
const ask = () => createTopic(stage.forum, { raw: "@docent what now?" });
const textsIn = async (topicId: number) => (await stage.botPosts(topicId)).map(({ raw }) => raw);
const isPosting = ({ method, path }: ApiCall) => method === "POST" && path === "/posts.json";
const rename = (from: string, to: string) => db().schema.alterTable(from).renameTo(to).execute();

/** Skips the pause before the next try. */
async function retry() {
  await db().updateTable("inbox").set({ due_at: 0 }).where("state", "=", "waiting").execute();
  await stage.settle();
}

/** A PM as a killed process leaves it: taken in, and paid for. */
async function paidFor() {
  const post = await createPrivateMessage(stage.forum, { to: ["docent"] });
  const { quotas, store } = stage.server.docent;
  await quotas.reserve(post.user_id, "low", { id: `post:${post.id}` });
  const place = { topicId: post.topic_id };
  const arrival = { place, messageId: post.id, authorId: post.user_id, edited: false };
  await new Inbox(store, quotas).add(arrival, 0);
  return post;
}

test("what a killed process charged comes back if the question is then deleted", async () => {
  await open();
  const post = await paidFor();
  await stage.forum.ok("DELETE", `/t/${post.topic_id}.json`);
  await stage.settle();
  expect(await charged(post.user_id)).toBe(0);
});

test("what a killed process charged comes back if the member gets only a notice", async () => {
  await open({ settings: { access: { low: { groups: [] } } } });
  const post = await paidFor();
  await stage.settle();
  expect(await textsIn(post.topic_id)).toEqual(["You do not have access to the assistant."]);
  expect(await charged(post.user_id)).toBe(0);
});

test("a process that has lost its lease cannot refund its successor's charge", async () => {
  const { controls } = await open();
  const post = await paidFor();
  controls.beforeRequest = async () => {
    await db().updateTable("leases").set({ holder: "its successor" }).execute();
    return Response.json({}, { status: 404 });
  };
  stage.server.docent.replies.takeUp();
  await stage.server.docent.replies.idle();
  expect(await charged(post.user_id)).toBe(1);
});

test.each([
  ["the topic is closed first", 503, 1],
  ["the forum keeps refusing it", 422, 7],
])("an answer is not charged if %s", async (_, status, retries) => {
  const { controls } = await open();
  const post = await ask();
  controls.beforeRequest = (call) => (isPosting(call) ? Response.json({}, { status }) : undefined);
  await stage.settle();
  expect(await charged(post.user_id)).toBe(1);
  const body = { status: "closed", enabled: String(status === 503) };
  await stage.forum.ok("PUT", `/t/${post.topic_id}/status.json`, { body });
  for (let count = 0; count < retries; count++) await retry();
  expect(await charged(post.user_id)).toBe(0);
});

test("the notice of a model's failure is not charged, even when it is sent on a second try", async () => {
  const { controls } = await open();
  stage.model.reply(() => ({ text: "Begun and ", then: "cut" }));
  const post = await ask();
  controls.beforeRequest = (call) =>
    isPosting(call) ? Response.json({}, { status: 503 }) : undefined;
  await stage.settle();
  controls.beforeRequest = undefined;
  await retry();
  expect(await textsIn(post.topic_id)).toEqual([expect.stringContaining("not counted")]);
  expect(await charged(post.user_id)).toBe(0);
});

test.each([
  ["a question", "@docent what now?", 1],
  ["an auto-reply", "A topic that mentions nobody", 0],
])("%s is tried again when the database fails in mid-answer", async (_, raw, charges) => {
  await open({ settings: { replies: { autoReply: { 4: { mode: "always" } } } } });
  const post = await createTopic(stage.forum, { raw });
  await rename("spending", "out_of_reach");
  await stage.settle();
  await rename("out_of_reach", "spending");
  await retry();
  expect(await textsIn(post.topic_id)).toEqual([expect.stringMatching(/^Answer 1/)]);
  expect(await charged(post.user_id)).toBe(charges);
});

test("a fault that never passes ends in a notice, after a few tries", async () => {
  await open();
  const reserve = vi.spyOn(stage.server.docent.meter, "reserve");
  const post = await ask();
  await rename("spending", "out_of_reach");
  for (let count = 0; count < 12; count++) await retry();
  expect(await textsIn(post.topic_id)).toEqual([expect.stringContaining("Something went wrong")]);
  expect(reserve).toHaveBeenCalledTimes(8);
  expect(await charged(post.user_id)).toBe(0);
});

/** Leaves the store as a backup from before any message would have it. */
async function restoreBackup() {
  for (const table of ["inbox", "places", "member_state", "charges", "quota_use"] as const) {
    await db().deleteFrom(table).execute();
  }
  await db().deleteFrom("state").where("key", "like", "caught-up:%").execute();
  await stage.server.restart();
}

async function openDirectChat(): Promise<number> {
  const { channel } = await stage.forum.ok("POST", "/chat/api/direct-message-channels.json", {
    as: "alice",
    body: { target_usernames: ["docent"] },
  });
  return channel.id;
}

test("after a restore, only the posts that have no reply are answered", async () => {
  await open();
  const [topic, message] = [
    await ask(),
    await createPrivateMessage(stage.forum, { to: ["docent"] }),
  ];
  await stage.settle();
  await createPost(stage.forum, { topic_id: topic.topic_id, as: "bob", raw: "@docent and me?" });
  await restoreBackup();
  await stage.settle();
  expect(await textsIn(topic.topic_id)).toHaveLength(2);
  expect(await textsIn(message.topic_id)).toHaveLength(1);
  expect(stage.model.requests).toHaveLength(3);
});

test.each([
  ["a channel", async () => (await createChannel(stage.forum, { members })).id],
  ["threads", async () => (await createChannel(stage.forum, { members, threading: true })).id],
  ["a DM", openDirectChat],
])("after a restore, only the messages that have no reply are answered in %s", async (_, make) => {
  await open();
  const channelId = await make();
  await stage.chat("alice", channelId, "@docent first");
  await stage.settle();
  await stage.chat("alice", channelId, "@docent second");
  await restoreBackup();
  await stage.settle();
  expect(stage.prompts()).toEqual(["first", "second"].map((it) => expect.stringMatching(`${it}$`)));
});

test("after a restore, a follow-up that was answered with its question is left alone", async () => {
  await open({ settings: { replies: { delaySeconds: 60 } } });
  const { topic_id } = await ask();
  await createPost(stage.forum, { topic_id, raw: "@docent on Windows, I mean" });
  for (const step of [() => undefined, restoreBackup]) {
    await step();
    await stage.settle();
    await retry();
    expect(await textsIn(topic_id)).toHaveLength(1);
  }
});

test("after a restore, a command holds again and is not confirmed twice", async () => {
  const { calls } = await open();
  const { user_id } = await createTopic(stage.forum, { raw: "@docent opt out" });
  await stage.settle();
  const before = calls.length;
  await restoreBackup();
  await stage.settle();
  expect(calls.slice(before).filter(isPosting)).toEqual([]);
  expect((await stage.server.docent.replies.standing.member(user_id)).opted_out).toBe(1);
});

test("in a DM, the reply to one message is not taken for the next one's", async () => {
  await open();
  const channelId = await openDirectChat();
  for (const text of ["First question", "Second question"])
    await stage.chat("alice", channelId, text);
  await stage.settle();
  expect(await stage.botMessages("alice", channelId)).toHaveLength(2);
});

test("a subcategory's channel is joined, so that a lost webhook there is made up for", async () => {
  await open();
  const child = await createCategory(stage.forum, { parentId: 4 });
  const { id } = await createChannel(stage.forum, { categoryId: child.id, members: ["alice"] });
  await stage.server.docent.map.refresh({ priority: "reply" });
  await stage.server.docent.settings.update({ replies: { categories: [4] } });
  await stage.settle();
  await stage.chat("alice", id, "@docent hello");
  await stage.settle();
  expect(await stage.botMessages("alice", id)).toHaveLength(1);
});
