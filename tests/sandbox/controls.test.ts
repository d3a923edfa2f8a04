import { afterEach, beforeEach, expect, test } from "vitest";
import { createPost, createTopic, openForum, receiveWebhooks } from "../support/forum";

let now, forum, sandbox;

beforeEach(async () => {
  now = Date.now();
  forum = await openForum({ now: () => now });
  sandbox = forum.sandbox;
});
afterEach(() => forum.close());

function call(path, { as = undefined, body = undefined } = {}) {
  return fetch(forum.url + path, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      "Content-Type": "application/json",
      ...(as && { "Api-Key": "sandbox", "Api-Username": as }),
    },
  });
}

async function statusesOf(count, request) {
  const statuses = [];
  while (statuses.length < count) statuses.push((await request(statuses.length)).status);
  return statuses;
}

test("the log tells keyed calls from visitors'", async () => {
  await call("/latest.json?page=1", { as: "alice" });
  await call("/t/9.json");
  expect(sandbox.calls).toMatchObject([
    { method: "GET", path: "/latest.json", keyed: true, username: "alice", status: 200 },
    { method: "GET", path: "/t/9.json", keyed: false, status: 404 },
  ]);
});

test("a request can fail before or after the forum has done its work", async () => {
  const failure = () => new Response("Bad gateway", { status: 502 });
  sandbox.controls.beforeRequest = failure;
  await expect(createTopic(forum)).rejects.toThrow("502");
  expect(sandbox.posts.size).toBe(0);

  sandbox.controls.beforeRequest = undefined;
  sandbox.controls.afterRequest = failure;
  await expect(createTopic(forum)).rejects.toThrow("502");
  expect(sandbox.posts.size).toBe(1);
});

test("webhooks can be dropped, repeated and sent late", async () => {
  const { received } = await receiveWebhooks(forum);
  sandbox.controls.webhookDelays = ({ event }) => (event === "topic_created" ? [] : [0, 20]);
  await createTopic(forum);
  await sandbox.sender.settled();
  await sandbox.sender.send(sandbox.sender.deliveries[0]);
  expect(received.map(({ event }) => event)).toEqual([
    "post_created",
    "post_created",
    "topic_created",
  ]);
});

test("the limit on keyed calls slides", async () => {
  sandbox.keyedCallsPerMinute = 60;
  const keyed = () => call("/site.json", { as: "bob" });
  await statusesOf(20, keyed);
  now += 45_000;
  expect((await statusesOf(41, keyed)).indexOf(429)).toBe(40);
  expect((await keyed()).headers.get("Retry-After")).toBe("15");
  now += 15_000;
  expect((await statusesOf(21, keyed)).indexOf(429)).toBe(20);
});

test("visitors are limited by address only when loopback is not exempt", async () => {
  const visit = () => call("/site.json");
  expect(await statusesOf(60, visit)).not.toContain(429);
  sandbox.limitLoopback = true;
  expect((await statusesOf(51, visit)).indexOf(429)).toBe(50);
  expect((await visit()).headers.get("Content-Type")).toContain("text/plain");
});

test("a member waits five seconds between posts", async () => {
  const { topic_id } = await createTopic(forum);
  const reply = (n) =>
    call("/posts.json", {
      as: "bob",
      body: { topic_id, raw: `A reply that is long enough, ${n}.` },
    });
  expect(await statusesOf(2, reply)).toEqual([200, 429]);
  now += 5000;
  expect((await reply(2)).status).toBe(200);
});

test("an identical post is remembered for two minutes", async () => {
  const { topic_id } = await createTopic(forum);
  const reply = async () => (await createPost(forum, { topic_id, raw: "Again" })).post_number;
  expect([await reply(), await reply()]).toEqual([2, 2]);
  now += 120_000;
  expect(await reply()).toBe(3);
});

test("flooding chat silences a member for half an hour", async () => {
  const send = (n) => call("/chat/2.json", { as: "bob", body: { message: `Message ${n}` } });
  expect((await statusesOf(41, send)).indexOf(429)).toBe(40);
  now += 60_000;
  expect((await send(41)).status).toBe(403);
  now += 30 * 60_000;
  expect((await send(42)).status).toBe(200);
});

test("form bodies are read as Rails reads them", async () => {
  const { id } = await createTopic(forum);
  const response = await fetch(`${forum.url}/posts/${id}.json`, {
    method: "PUT",
    headers: { "Api-Key": "sandbox", "Api-Username": "alice" },
    body: new URLSearchParams({ "post[raw]": "Text that came in a form body." }),
  });
  expect((await response.json()).post.raw).toBe("Text that came in a form body.");
});

test("markup in a post cannot run", async () => {
  const raw = '<img src=x onerror=a()>\n\n[x](javascript:a())\n\n[quote="<script>"]\nHi\n[/quote]';
  const { cooked } = await createTopic(forum, { raw });
  expect(cooked).not.toMatch(/<img|<script|href="javascript/);
  expect(cooked).toContain("&lt;img");
});
