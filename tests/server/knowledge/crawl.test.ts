import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { addCategory, addGroup, type ApiCall, SeededCategory } from "../../../sandbox/forum";
import { ADMINS, STAFF, trustLevelGroup } from "../../../server/access/groups";
import { openCorpusLibrary } from "../../../server/knowledge/corpus-library";
import { silentForum } from "./forum-support";
import { fileWith, memberOf, search, startEmbeddings, titles } from "./support";

const asAdmin = { audience: memberOf(ADMINS) };
const readBy = (groupId: number) => new Map([[groupId, 1]]);
const patiently = { timeout: 15_000 };

function recordPages({ controls }: Awaited<ReturnType<typeof silentForum>>["forum"]) {
  const pages: ApiCall[] = [];
  controls.beforeRequest = (call) => void (call.path === "/posts.json" && pages.push(call));
  return pages;
}

test("by default, only ordinary public posts are stored, and they are read without a key", async () => {
  const { forum, open, topic, reply } = await silentForum();
  const first = topic("Apples");
  reply(first, "canary whisper", { type: 4 });
  reply(first, "canary hidden", { hidden: true });
  reply(first, "canary bot", { user: forum.userNamed("docent") });
  topic("canary staff", undefined, SeededCategory.staff);
  topic("canary message", undefined, null);
  topic("canary unlisted").topic.visible = false;
  const pages = recordPages(forum);
  const { knowledge, store } = await open();
  expect(await knowledge.isEmpty()).toBe(true);
  await knowledge.catchUp();
  expect(await search(knowledge, "apples")).toMatchObject([
    { username: "alice", url: `${forum.url}/t/${first.topic.id}/1`, origin: { postId: first.id } },
  ]);
  expect(pages.filter((call) => call.keyed)).toEqual([]);
  // SQLite's log also shows what was written and then deleted.
  const stored =
    store.engine === "sqlite"
      ? await readFile(`${store.address}-wal`, "latin1")
      : JSON.stringify(await store.db.selectFrom(["sources", "entries"]).selectAll().execute());
  expect(stored).toContain("Apples");
  expect(stored).not.toContain("canary");
});

test("the audience is applied inside the search", async () => {
  const { open, topic } = await silentForum({ trustLevel: 0, categories: [SeededCategory.staff] });
  for (let i = 0; i < 300; i++) topic(`Budget ${i}`, "budget", SeededCategory.staff);
  topic("Open meeting", "We talked of many things, the budget among them.");
  const { knowledge } = await open((await startEmbeddings()).variables);
  await knowledge.catchUp();
  expect(await titles(knowledge, "budget")).toEqual(["Open meeting"]);
  expect(await titles(knowledge, "budget", { audience: memberOf(STAFF) })).toHaveLength(5);
});

test("the scope follows the settings, both ways", async () => {
  const { forum, open, topic } = await silentForum();
  const parent = addCategory(forum, { name: "Parent" });
  const child = addCategory(forum, { name: "Child", parentId: parent.id });
  const regulars = addCategory(forum, { name: "Regulars", permissions: readBy(12) });
  topic("Kiwi general");
  topic("Kiwi child", undefined, child.id);
  topic("Kiwi regulars", undefined, regulars.id);
  const { knowledge, settings, store, run } = await open();
  const indexed = async () =>
    (
      await store.db
        .selectFrom("sources")
        .select("title")
        .where("title", "like", "Kiwi%")
        .orderBy("title")
        .execute()
    ).map(({ title }) => title.slice(5));
  run();
  await expect.poll(indexed, patiently).toEqual(["child", "general"]);
  await settings.update({ knowledge: { trustLevel: 3 } });
  await expect.poll(indexed, patiently).toEqual(["child", "general", "regulars"]);
  expect(await titles(knowledge, "kiwi", { audience: memberOf(trustLevelGroup(2)) })).toHaveLength(
    3,
  );
  expect(await titles(knowledge, "kiwi")).toHaveLength(2);
  await settings.update({ knowledge: { trustLevel: null, categories: [parent.id] } });
  expect(await titles(knowledge, "kiwi", asAdmin)).toEqual(["Kiwi child"]);
  await expect.poll(indexed, patiently).toEqual(["child"]);
});

test("a forum that requires login is indexed as far as any member may read", async () => {
  const { forum, open, topic } = await silentForum();
  forum.settings.login_required = true;
  topic("Kiwi members");
  topic("Kiwi staff", undefined, SeededCategory.staff);
  const { knowledge } = await open();
  await knowledge.catchUp();
  expect(await titles(knowledge, "kiwi", asAdmin)).toEqual(["Kiwi members"]);
  expect(await titles(knowledge, "kiwi")).toEqual([]);
});

test("an interrupted backfill resumes, even when a category was added", async () => {
  const { forum, open, topic } = await silentForum();
  for (let i = 0; i < 300; i++) topic(`Note n${i}`);
  const stop = new AbortController();
  let calls = 0;
  forum.controls.beforeRequest = ({ path }) =>
    void (path === "/posts.json" && ++calls === 5 && stop.abort());
  const first = await open();
  await expect(first.knowledge.catchUp({ signal: stop.signal })).rejects.toThrow();
  expect(await first.knowledge.progress()).toMatchObject({ phase: "reading", posts: 200 });

  topic("Latecomer", undefined, addCategory(forum, { name: "New" }).id);
  const pages = recordPages(forum);
  const { knowledge } = await open();
  await knowledge.catchUp();
  expect(pages.length).toBeLessThanOrEqual(5);
  expect([await titles(knowledge, "n0"), await titles(knowledge, "latecomer")]).toEqual([
    ["Note n0"],
    ["Latecomer"],
  ]);
  expect(await knowledge.progress()).toMatchObject({ phase: "ready", done: 1 });
});

test("every change reaches the index without a webhook", async () => {
  const { forum, open, topic, reply } = await silentForum();
  const closing = addCategory(forum, { name: "Closing" });
  const [edited, deleted, moved, unlisted, made, host] = [
    "Edited",
    "Deleted",
    "Moved",
    "Unlisted",
    "Made",
    "Host",
  ].map((title) => topic(title, "port 80"));
  const hidden = reply(host!, "insult");
  const signed = reply(host!, "signature", { user: forum.userNamed("bob") });
  topic("Closed off", "port 80", closing.id);
  for (let i = 0; i < 120; i++) topic(`Newer n${i}`);
  const { knowledge, run } = await open((await startEmbeddings()).variables);
  await knowledge.catchUp();
  expect(await titles(knowledge, "port 80", { limit: 10 })).toHaveLength(7);

  edited!.raw = "socket 8080";
  deleted!.topic.deletedAt = forum.timestamp();
  moved!.topic.categoryId = SeededCategory.staff;
  unlisted!.topic.visible = false;
  Object.assign(made!.topic, { archetype: "private_message", categoryId: null });
  closing.permissions = readBy(3);
  hidden.hidden = true;
  host!.topic.title = "Renamed";
  signed.user.username = "anon123";
  run();
  await expect.poll(() => titles(knowledge, "port 80", asAdmin), patiently).toEqual(["Renamed"]);
  await expect.poll(() => titles(knowledge, "8080"), patiently).toEqual(["Edited"]);
  expect(await titles(knowledge, "insult")).toEqual([]);
  expect((await search(knowledge, "signature"))[0]?.username).toBe("anon123");
});

test("a slow page does not bring back a post that went meanwhile", async () => {
  const { forum, open, topic, reply } = await silentForum();
  const post = reply(topic("Host"), "insult");
  const { knowledge } = await open();
  await knowledge.catchUp();
  forum.controls.afterRequest = async ({ path }) => {
    if (path !== "/posts.json" || post.hidden) return undefined;
    post.hidden = true;
    expect(await knowledge.reconcilePosts(post.topic.id, [post.id], [])).toEqual([post.id]);
  };
  await knowledge.catchUp();
  expect(await titles(knowledge, "insult")).toEqual([]);
});

test("a forum that is down, or a revoked key, costs nothing that is indexed", async () => {
  const { forum, open, topic } = await silentForum({ categories: [SeededCategory.staff] });
  topic("Kiwi", undefined, SeededCategory.staff);
  await (await open()).knowledge.catchUp();
  for (const status of [502, 403]) {
    forum.controls.beforeRequest = ({ keyed }) =>
      keyed ? new Response(null, { status }) : undefined;
    const { knowledge } = await open();
    await expect(knowledge.catchUp()).rejects.toThrow(`HTTP ${status}`);
    expect(await knowledge.isEmpty()).toBe(false);
  }
});

test("webhooks of private messages leave no trace", async () => {
  const { open } = await silentForum();
  const { knowledge, store } = await open();
  await knowledge.catchUp();
  const post = { topic_id: 900, post_number: 1, post_type: 1, category_id: SeededCategory.general };
  for (const payload of [
    { ...post, topic_archetype: "private_message" },
    { ...post, post_type: 4 },
    null,
    { ...post, topic_id: 901 },
  ]) {
    knowledge.onWebhook({ type: "post", name: "post_created", payload });
  }
  await expect
    .poll(() => store.db.selectFrom("index_queue").select("topic_id").execute())
    .toEqual([{ topic_id: 901 }]);
});

test.each([
  ["another name", "other"],
  ["the same name", "toy"],
])("a new model under %s re-embeds while search keeps working", async (_, name) => {
  const { open, topic } = await silentForum();
  topic("My car");
  const endpoint = await startEmbeddings();
  await (await open(endpoint.variables)).knowledge.catchUp();
  endpoint.dimensions = 90;
  const { knowledge, settings, map, run } = await open({
    ...endpoint.variables,
    DOCENT_EMBEDDING_MODEL: name,
  });
  await map.refresh({ priority: "reply" });
  await settings.update({ budget: { prices: { [name]: { input: 2 } } } });
  expect([await titles(knowledge, "car"), await titles(knowledge, "automobile")]).toEqual([
    ["My car"],
    [],
  ]);
  const { phase, embedding } = await knowledge.progress();
  expect(phase).toBe("embedding");
  expect(embedding?.dollarsLeft).toBe((embedding!.tokensLeft * 2) / 1e6);
  run();
  await expect.poll(() => titles(knowledge, "automobile"), patiently).toEqual(["My car"]);
});

test("tags and group members are read for the boosts that need them", async () => {
  const { forum, open, topic } = await silentForum({
    boostTags: ["faq"],
    boostGroups: ["Experts"],
  });
  const bob = forum.userNamed("bob")!;
  addGroup(forum, { name: "experts" }).userIds.add(bob.id);
  const posts = ["one", "two", "three", "four"].map((name) => topic(`Wifi ${name}`, "Restart it."));
  posts[1]!.topic.tags = posts[2]!.topic.tags = ["faq"];
  posts[2]!.user = bob;
  const { knowledge } = await open();
  await knowledge.catchUp();
  expect((await titles(knowledge, "wifi")).slice(0, 2)).toEqual(["Wifi three", "Wifi two"]);
});

test("a corpus is never loaded over a forum's index", async () => {
  const services = await (await silentForum()).open();
  await services.knowledge.catchUp();
  await expect(openCorpusLibrary(await fileWith(""), services)).rejects.toThrow(
    /holds a forum's index/,
  );
});
