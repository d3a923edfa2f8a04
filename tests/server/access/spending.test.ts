import { randomUUID } from "node:crypto";
import { afterEach, expect, test, vi } from "vitest";
import { SPONSORED } from "../../../server/answers/answers";
import { visitorQuestion } from "../../../server/answers/visitor-question";
import { capAlerts } from "../../../server/replies/cap-alerts";
import type { SettingChanges } from "../../../server/settings/schema";
import { eraseAgain, eraseMember } from "../../../server/store/erase";
import { deleteExpired } from "../../../server/store/retention";
import { createPost, createTopic, type Json } from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(async () => {
  vi.useRealTimers();
  await stage.forum.close();
});

async function open(settings: SettingChanges = {}) {
  stage = await openStage({ start: false, settings });
  return stage.server.docent;
}
const member = { id: 77, username: "someone", groups: [] };
const delivery = { emit: () => undefined, signal: new AbortController().signal };
const call = {
  model: "priced",
  purpose: "test",
  limit: { inputTokens: 1_000_000, outputTokens: 0 },
};
const prices = { priced: { input: 1 } };

test("50 requests at once against a quota of 10 give exactly 10 answers", async () => {
  const { answers } = await open({ access: { low: { weeklyQuestions: 10 } } });
  const ask = async () =>
    answers.answer(visitorQuestion("Hello", "api"), await answers.admit(member), delivery);
  const results = await Promise.allSettled(Array.from({ length: 50 }, ask));
  expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(10);
  expect(stage.model.requests).toHaveLength(10);
});

test("a quota in tokens is charged with real use, and starts again on Monday", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-03T23:00Z") });
  const { answers, quotas, store } = await open({
    access: { unit: "tokens", low: { weeklyTokens: 100_000 } },
  });
  await answers.answer(visitorQuestion("Hello", "api"), await answers.admit(member), delivery);
  const { tokens } = await store.db
    .selectFrom("answers")
    .select("tokens")
    .executeTakeFirstOrThrow();
  expect(tokens).toBeGreaterThan(0);
  expect(await quotas.balance(member.id, "low")).toMatchObject({
    left: 100_000 - tokens,
    resetsAt: "2027-01-04T00:00:00.000Z",
  });
  vi.setSystemTime("2027-01-04T00:00Z");
  expect((await quotas.balance(member.id, "low")).left).toBe(100_000);
});

test("a member who runs out is told until when, and staff once if they wish", async () => {
  const { replies } = await open({ access: { low: { weeklyQuestions: 0 }, tellStaff: true } });
  const alice = await stage.panelOf("alice");
  for (let tries = 0; tries < 2; tries++) {
    const reply = await alice.call("POST", "/exchanges", { id: randomUUID(), text: "Hello" });
    expect(reply).toMatchObject({
      status: 429,
      body: { error: { code: "quota_spent", retryAt: expect.any(String) } },
    });
  }
  await replies.idle();
  const { topic_list } = await stage.forum.ok("GET", "/topics/private-messages-sent/docent.json", {
    as: "docent",
  });
  expect(topic_list.topics.map(({ title }: Json) => title)).toEqual([
    expect.stringMatching(/alice has used up/i),
  ]);
});

test("staff reset an allowance by replying to the alert", async () => {
  const { replies } = await open({ access: { low: { weeklyQuestions: 1 }, tellStaff: true } });
  const bob = await stage.forum.ok("GET", "/u/bob.json");
  await stage.forum.ok("PUT", `/admin/users/${bob.user.id}/grant_moderation.json`);
  const alice = await stage.panelOf("alice");
  await alice.ask("One");
  await expect(alice.ask("Two")).rejects.toThrow("quota_spent");
  await replies.idle();
  const sent = await stage.forum.ok("GET", "/topics/private-messages-sent/docent.json", {
    as: "docent",
  });
  const topic_id = sent.topic_list.topics[0].id;
  await createPost(stage.forum, { as: "bob", topic_id, raw: "@docent reset allowance" });
  await stage.awaitPosts(topic_id, 2);
  expect((await alice.ask("Two")).status).toBe("done");
});

test("calls made at once never pass the cap, and what they do not use comes back", async () => {
  const { meter } = await open({ budget: { prices } });
  const results = await Promise.allSettled(Array.from({ length: 20 }, () => meter.reserve(call)));
  const granted = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  expect(granted).toHaveLength(5);
  expect(capAlerts(await meter.status())).toMatchObject([
    { kind: "near_cap", values: { percent: 100 } },
  ]);

  for (const settle of granted) await settle({ inputTokens: 500_000, outputTokens: 0 });
  expect((await meter.status()).map(({ spent }) => spent.dollars)).toEqual([2.5, 2.5]);
  expect(capAlerts(await meter.status())).toEqual([]);
  await expect(meter.reserve({ ...call, background: true })).rejects.toMatchObject({
    code: "budget_spent",
  });
  await expect(meter.reserve(call)).resolves.toBeTypeOf("function");
});

test("the month's cap holds across days", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-03-10T12:00Z") });
  const { meter } = await open({ budget: { prices, monthlyDollars: 1 } });
  await meter.reserve(call);
  vi.setSystemTime("2027-03-11T12:00Z");
  await expect(meter.reserve(call)).rejects.toMatchObject({
    details: { retryAt: new Date("2027-04-01") },
  });
});

test("a model with no known price is capped in tokens, and is then not called", async () => {
  const { answers } = await open({ budget: { dailyTokens: 100 } });
  const answer = await answers.answer(visitorQuestion("Hello", "api"), SPONSORED, delivery);
  expect(answer.problem?.code).toBe("budget_spent");
  expect(stage.model.requests).toEqual([]);
});

test("the pause switch stops the panel and the forum", async () => {
  const { settings } = await open();
  const alice = await stage.panelOf("alice");
  await settings.update({ paused: true });
  expect(
    (await alice.call("POST", "/exchanges", { id: randomUUID(), text: "Hello" })).body.error.code,
  ).toBe("paused");
  const { topic_id } = await createTopic(stage.forum, { raw: "@docent hello" });
  await stage.settle();
  expect(await stage.botPosts(topic_id)).toEqual([]);
});

test("a member's data goes when they are anonymised, and everyone's after the retention period", async () => {
  const { store } = await open();
  const [alice, bob] = [await stage.panelOf("alice"), await stage.panelOf("bob")];
  await Promise.all([alice.ask("From alice"), bob.ask("From bob")]);
  const kept = async () => {
    const tables = (["exchanges", "answers", "traces"] as const).map((table) =>
      store.db.selectFrom(table).selectAll().execute(),
    );
    return [...new Set(JSON.stringify(await Promise.all(tables)).match(/From \w+/g))];
  };
  await stage.forum.ok("PUT", `/admin/users/${alice.session.member.id}/anonymize.json`);
  await stage.until(async () => !(await kept()).includes("From alice"));

  await deleteExpired(store, 90, Date.now() + 89 * 86_400_000);
  expect(await kept()).toEqual(["From bob"]);
  await deleteExpired(store, 90, Date.now() + 91 * 86_400_000);
  expect(await kept()).toEqual([]);
});

test("what was being written for a member who is erased meanwhile goes too", async () => {
  const { store, answers } = await open({ agent: { rounds: 2 } });
  const [alice, bob] = [await stage.panelOf("alice"), await stage.panelOf("bob")];
  await bob.ask("From bob");
  const { conversationId } = await alice.ask("From alice");
  await alice.ask("From alice", { conversationId });
  stage.model.reply(() => eraseMember(store, alice.session.member.id).then(() => "From alice"));
  await alice.ask("From alice", { conversationId });
  await answers.memory.idle();
  stage.model.reply(() => eraseMember(store, member.id).then(() => "Noted."));
  await answers.answer(
    { ...visitorQuestion("From someone", "api"), asker: member },
    SPONSORED,
    delivery,
  );
  const kept = async () => {
    const tables = ["exchanges", "answers", "traces", "summaries", "state"].map((table) =>
      store.db.selectFrom(table).selectAll().execute(),
    );
    return [...new Set(JSON.stringify(await Promise.all(tables)).match(/From \w+|erased/g))].sort();
  };
  expect(await kept()).toEqual(["From alice", "From bob", "From someone", "erased"]);
  await eraseAgain(store);
  expect(await kept()).toEqual(["From bob", "erased"]);
  await eraseAgain(store, Date.now() + 86_400_000);
  expect(await kept()).toEqual(["From bob"]);
});

test("the record of an old reply is kept only if it drew on something", async () => {
  const { store } = await open();
  const rows = [null, "[]", '[{"kind":"topic"}]'].map((origins, id) => ({
    ...{ key: `post:${id}`, stamp: `${id}`, place: "topic:1", message_id: id, author_id: 1 },
    ...{ state: "done", edited: 0, due_at: 0, attempts: 0, created_at: 0, origins },
  }));
  await store.db.insertInto("inbox").values(rows).execute();
  await deleteExpired(store, 90);
  expect(await store.db.selectFrom("inbox").select("key").execute()).toEqual([{ key: "post:2" }]);
});
