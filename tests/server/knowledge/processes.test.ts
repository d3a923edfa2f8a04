import { expect, test as anyTest } from "vitest";
import { addCategory } from "../../../sandbox/forum";
import { trustLevelGroup } from "../../../server/access/groups";
import type { SettingChanges } from "../../../server/settings/schema";
import { engine } from "../../support/database";
import { silentForum } from "./forum-support";
import { memberOf, startEmbeddings, titles } from "./support";

// Two SQLite connections on one thread would block each other.
const test = anyTest.runIf(engine === "postgres");
const patiently = { timeout: 30_000 };
/** Nothing that a test waits for can come from the next look at the forum. */
const RARELY = { recheckSeconds: 600 };

/** Two instances on one database, each with a key of its own for the embeddings. */
async function twoInstances(knowledge: SettingChanges["knowledge"] = {}) {
  const stage = await silentForum(knowledge);
  const endpoint = await startEmbeddings();
  const open = (key: string) => stage.open({ ...endpoint.variables, DOCENT_EMBEDDING_KEY: key });
  const [first, second] = [await open("first"), await open("second")];
  async function start() {
    first.run();
    await expect.poll(() => first.leases.find("index"), patiently).toBeDefined();
    second.run();
    await expect
      .poll(() => second.knowledge.progress(), patiently)
      .toMatchObject({ phase: "ready" });
  }
  return { ...stage, endpoint, first, second, start };
}

test("one instance reads and embeds, and both search all of it", async () => {
  const { forum, topic, endpoint, first, second, start } = await twoInstances({
    ...RARELY,
    trustLevel: 2,
  });
  const regulars = addCategory(forum, { name: "Regulars", permissions: new Map([[12, 1]]) });
  for (let i = 0; i < 120; i++) topic(`Note n${i}`);
  topic("My car", undefined, regulars.id);
  const pages: string[] = [];
  forum.controls.beforeRequest = ({ path, keyed }) =>
    void (path === "/posts.json" && !keyed && pages.push(path));
  await start();
  expect(pages.length).toBeLessThanOrEqual(5);
  expect([...endpoint.keys]).toEqual(["Bearer first"]);
  expect(endpoint.embedded).toEqual([...new Set(endpoint.embedded)]);
  expect(await second.knowledge.progress()).toEqual(await first.knowledge.progress());
  const audience = memberOf(trustLevelGroup(2));
  for (const { knowledge } of [first, second]) {
    await expect.poll(() => titles(knowledge, "automobile", { audience })).toEqual(["My car"]);
    expect(await titles(knowledge, "automobile")).toEqual([]);
  }
});

test("a webhook to the other instance takes effect in both", async () => {
  const { forum, topic, first, second, start } = await twoInstances(RARELY);
  const old = topic("My car");
  await start();
  const found = (text: string) =>
    Promise.all([first, second].map(({ knowledge }) => titles(knowledge, text)));
  expect(await found("automobile")).toEqual([["My car"], ["My car"]]);

  old.topic.deletedAt = forum.timestamp();
  for (const { id, categoryId } of [old.topic, topic("A doctor").topic]) {
    const payload = { id, archetype: "regular", category_id: categoryId };
    second.knowledge.onWebhook({ type: "topic", name: "topic_edited", payload });
  }
  await expect.poll(() => found("physician"), patiently).toEqual([["A doctor"], ["A doctor"]]);
  await expect.poll(() => found("car"), patiently).toEqual([[], []]);
  expect(await found("automobile")).toEqual([[], []]);
});

test("a post that one instance finds gone is gone for the other, whose slow page still has it", async () => {
  const { forum, topic, reply, first, second } = await twoInstances();
  const post = reply(topic("Host"), "insult");
  await first.knowledge.catchUp();
  expect(await titles(first.knowledge, "insult")).toEqual(["Host"]);
  const seen: string[][] = [];
  forum.controls.afterRequest = async ({ path }) => {
    if (path !== "/posts.json" || post.hidden) return undefined;
    post.hidden = true;
    await second.knowledge.reconcilePosts(post.topic.id, [post.id], []);
    seen.push(await titles(first.knowledge, "insult"));
  };
  await first.knowledge.catchUp();
  expect([...seen, await titles(first.knowledge, "insult")]).toEqual([[], []]);
});

test.each(["stops", "dies with its leases"])("when one %s, the other takes over", async (how) => {
  const { topic, endpoint, first, second, start } = await twoInstances();
  topic("A doctor");
  await start();
  if (how !== "stops") await first.store.db.destroy();
  await first.halt();
  endpoint.embedded.length = 0;
  topic("My car");
  await expect.poll(() => endpoint.embedded, patiently).toEqual(["My car\nMy car"]);
  await expect.poll(() => titles(second.knowledge, "automobile"), patiently).toEqual(["My car"]);
});
