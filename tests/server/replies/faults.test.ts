import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test } from "vitest";
import type { ApiCall } from "../../../sandbox/forum";
import { sign } from "../../../server/discourse/signature";
import { type DocentOptions, WEBHOOK_SECRET } from "../../support/docent";
import { createChannel, createPost, createPrivateMessage, createTopic } from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(() => stage.forum.close());

async function open(options: DocentOptions = {}) {
  stage = await openStage({ start: false, ...options });
  return stage.forum.sandbox!;
}

const ask = () => createTopic(stage.forum, { raw: "@docent what now?" });
const isReply = ({ method, path, username, key }: ApiCall) =>
  method === "POST" &&
  /^\/(posts|chat\/\d+)\.json/.test(path) &&
  (username === "docent" || key === stage.server.variables.DOCENT_BOT_KEY);
const asked = async (id: number) => 50 - (await stage.server.docent.quotas.balance(id, "low")).left;

function failOnce(status: number, headers?: Record<string, string>) {
  let failed = false;
  return (call: ApiCall) => {
    if (failed || !isReply(call)) return undefined;
    failed = true;
    return new Response("Try later", { status, headers });
  };
}

async function expectOneReply(post: { topic_id: number; user_id: number }) {
  await stage.awaitPosts(post.topic_id);
  await stage.until(async () => {
    await stage.settle();
    const { db } = stage.server.docent.store;
    return !(await db
      .selectFrom("inbox")
      .select("key")
      .where("state", "=", "waiting")
      .executeTakeFirst());
  });
  expect(await stage.botPosts(post.topic_id)).toHaveLength(1);
  expect(await asked(post.user_id)).toBe(1);
}

test.each([
  ["lost", []],
  ["repeated", [0, 0, 30, 200]],
])("one reply when webhooks are %s", async (_, delays) => {
  (await open()).controls.webhookDelays = () => delays;
  const post = await ask();
  await sleep(250);
  await stage.settle();
  await expectOneReply(post);
});

test("each question gets its own reply when webhooks come out of order", async () => {
  let delay = 300;
  (await open()).controls.webhookDelays = ({ event }) => [
    event === "post_created" ? Math.max(0, (delay -= 100)) : 0,
  ];
  const { topic_id } = await ask();
  for (const raw of ["@docent second", "@docent third"])
    await createPost(stage.forum, { topic_id, raw });
  const replies = await stage.awaitPosts(topic_id, 3);
  expect(replies.map((post) => post.reply_to_post_number ?? 1).sort()).toEqual([1, 2, 3]);
});

test.each([
  ["refuses it with 429", "beforeRequest", 429],
  ["fails before saving it", "beforeRequest", 503],
  ["fails after saving it", "afterRequest", 502],
] as const)("one reply and one model call when the forum %s", async (_, hook, status) => {
  (await open()).controls[hook] = failOnce(status, { "retry-after": "1" });
  await expectOneReply(await ask());
  expect(stage.model.requests).toHaveLength(1);
});

test("a chat reply whose acknowledgement is lost is not sent again", async () => {
  (await open()).controls.afterRequest = failOnce(502);
  const { id } = await createChannel(stage.forum, { members: ["alice", "docent"] });
  await stage.chat("alice", id, "@docent hello");
  await stage.awaitMessages("alice", id);
  await sleep(1300);
  await stage.settle();
  expect(stage.forum.sandbox!.calls.filter(isReply)).toHaveLength(1);
});

test("one reply, charged once, when the server stops while the model writes", async () => {
  await open();
  stage.model.reply(() => ({ text: "Begun ", then: "stall" }));
  const post = await ask();
  await stage.until(() => stage.model.requests.length > 0);
  stage.model.reply(() => "Finished.");
  await stage.server.restart();
  await stage.settle();
  await expectOneReply(post);
  expect((await stage.botPosts(post.topic_id))[0].raw).toMatch(/^Finished/);
  const { db } = stage.server.docent.store;
  const used = await db.selectFrom("answers").select("tokens").execute();
  expect(await db.selectFrom("quota_use").select("tokens").execute()).toEqual(used);
});

test("one reply when the server stops while the forum saves it", async () => {
  const { controls, calls } = await open();
  controls.afterRequest = (call) => (isReply(call) ? sleep(500, undefined) : undefined);
  const post = await ask();
  await stage.until(() => calls.some(isReply));
  await stage.server.restart();
  await expectOneReply(post);
  expect(calls.filter(isReply)).toHaveLength(1);
});

test("a delay merges quick follow-ups into one answer, charged once", async () => {
  await open({ settings: { replies: { delaySeconds: 0.6 } } });
  const post = await createTopic(stage.forum, { raw: "@docent how on Linux?" });
  await createPost(stage.forum, { topic_id: post.topic_id, raw: "sorry, Windows" });
  await expectOneReply(post);
  expect(stage.prompts()).toEqual([expect.stringMatching(/on Linux\?\s+sorry, Windows/)]);
});

test("other people's private messages are neither stored nor answered", async () => {
  await open();
  const message = await createPrivateMessage(stage.forum, { to: ["bob"], raw: "@docent CANARY-7" });
  const { channel } = await stage.forum.ok("POST", "/chat/api/direct-message-channels.json", {
    as: "alice",
    body: { target_usernames: ["bob"] },
  });
  await stage.chat("alice", channel.id, "@docent CANARY-7");
  await sleep(200);
  await stage.settle();

  expect(await stage.botPosts(message.topic_id)).toEqual([]);
  expect(await stage.server.docent.store.db.selectFrom("inbox").selectAll().execute()).toEqual([]);
  const { folder } = stage.server;
  for (const file of readdirSync(folder))
    expect(readFileSync(join(folder, file)).includes("CANARY")).toBe(false);
});

test("a forged or oversized webhook is refused", async () => {
  await open();
  const send = async (body: string, secret: string) => {
    const headers = { "x-discourse-event-signature": `sha256=${sign(body, secret)}` };
    return (await fetch(`${stage.server.url}/webhook`, { method: "POST", body, headers })).status;
  };
  expect(await send('{"ping":"OK"}', WEBHOOK_SECRET)).toBe(200);
  expect(await send('{"ping":"OK"}', "another secret")).toBe(401);
  expect(await send("not JSON", WEBHOOK_SECRET)).toBe(400);
  expect(await send(JSON.stringify({ ping: "x".repeat(2 ** 20) }), WEBHOOK_SECRET)).toBe(413);
});

test.each([
  ["usual", 0, 4, true],
  ["low", 44, 2, false],
])("with the %s budget a reply stays within its keyed calls", async (_, spent, most, types) => {
  const { calls } = await open({ environment: { DOCENT_KEYED_CALLS_PER_MINUTE: "60" } });
  const { DOCENT_BOT_KEY, DOCENT_READER_KEY } = stage.server.variables;
  for (let call = 0; call < spent; call++)
    await stage.server.docent.forum.keyedBudget.take("reply");
  const { id } = await createChannel(stage.forum, { members: ["alice", "docent"] });
  const surfaces = [
    async () => stage.awaitPosts((await ask()).topic_id),
    async () =>
      stage.awaitPosts((await createPrivateMessage(stage.forum, { to: ["docent"] })).topic_id),
    async () =>
      stage.chat("alice", id, "@docent hello").then(() => stage.awaitMessages("alice", id)),
  ];
  for (const converse of surfaces) {
    const before = calls.length;
    await converse();
    await stage.server.docent.replies.idle();
    const own = calls
      .slice(before)
      .filter(({ key }) => key === DOCENT_BOT_KEY || key === DOCENT_READER_KEY);
    expect(own.length).toBeLessThanOrEqual(most);
    const presence = own
      .filter(({ path }) => path.startsWith("/presence"))
      .map(({ params }) => Object.keys(params));
    expect(presence.flat().filter((name) => name.endsWith("_channels"))).toEqual(
      types ? ["present_channels", "leave_channels"] : [],
    );
  }
});

test("a mention that follows a new topic within the delay is answered, though the topic is not", async () => {
  await open({ settings: { replies: { delaySeconds: 0.5, autoReply: { 4: {} } } } });
  const post = await createTopic(stage.forum);
  await createPost(stage.forum, { topic_id: post.topic_id, raw: "@docent any idea?" });
  await expectOneReply(post);
});

test("PMs that were sent while PMs were off stay unanswered", async () => {
  await open({ settings: { replies: { privateMessages: false } } });
  const { topic_id } = await createPrivateMessage(stage.forum, { to: ["docent"] });
  await sleep(50);
  await stage.settle();
  await stage.server.docent.settings.update({ replies: { privateMessages: true } });
  await stage.settle();
  expect(await stage.botPosts(topic_id)).toEqual([]);
});

test("chat messages sent before a restart still count towards the forum's limit", async () => {
  await open();
  const budget = () => stage.server.docent.forum.chatBudget;
  const whole = budget().room("reply");
  await budget().take("reply");
  await stage.server.restart();
  await budget().take("reply");
  expect(budget().room("reply")).toBe(whole - 2);
});
