import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { allEvents, eventsOf, type PanelClient } from "../support/docent";
import { createCategory, createPost, createTopic, type Json } from "../support/forum";
import { openStage, rareWord, type Stage } from "../support/scene";

let stage: Stage;
let alice: PanelClient;
let bob: PanelClient;
let guide: Json;
const word = rareWord();

beforeAll(async () => {
  stage = await openStage({ settings: { models: { stallSeconds: 2 } } });
  guide = await createTopic(stage.forum, {
    as: "admin",
    title: `How to calibrate the ${word}`,
    raw: `Calibrating the ${word} takes three turns of the dial.`,
  });
  await stage.awaitIndexed(word);
  [alice, bob] = [await stage.panelOf("alice"), await stage.panelOf("bob")];
});
beforeEach(() => stage.model.reply(() => "Turn the dial three times [1]."));
afterAll(() => stage.forum.close());

const start = (client: PanelClient, id: string, fields: object = {}, signal?: AbortSignal) =>
  client.send("POST", "/exchanges", { id, text: `What is ${word}?`, ...fields }, signal);

async function untilText(response: Response) {
  for await (const event of eventsOf(response)) if (event.type === "text") return;
}

describe("an answer", () => {
  test("streams, cites the post it came from, and takes one model call", async () => {
    stage.model.reply(() => ({ text: "Turn the dial three times [1].", tokensPerSecond: 2 }));
    const before = stage.model.requests.length;
    const { events, ...exchange } = await alice.ask(`How do I calibrate a ${word}?`);

    expect(exchange).toMatchObject({ status: "done", answer: "Turn the dial three times [1]." });
    expect(exchange.sources[0]).toMatchObject({
      number: 1,
      cited: true,
      url: `${stage.forum.url}/t/${guide.topic_id}/1`,
    });
    const deltas = events.filter((event: Json) => event.type === "text");
    expect(deltas.length).toBeGreaterThan(1);
    expect(stage.model.requests.length - before).toBe(1);
    expect(stage.prompts().at(-1)).toContain("three turns of the dial");
  });

  test("remembers its own conversation and no other", async () => {
    const first = await alice.ask("My boat is called Marigold.");
    await alice.ask("What is it called?", { conversationId: first.conversationId });
    expect(stage.prompts().at(-1)).toContain("Marigold");
    await alice.ask("What is it called?");
    expect(stage.prompts().at(-1)).not.toContain("Marigold");
  });

  test("knows the topic on screen", async () => {
    const topic = await createTopic(stage.forum, { as: "admin", raw: "We are choosing a mascot." });
    await createPost(stage.forum, {
      as: "bob",
      topic_id: topic.topic_id,
      raw: "I vote for an axolotl.",
    });
    const exchange = await alice.ask("Summarise this topic", { topicId: topic.topic_id });
    expect(stage.prompts().at(-1)).toMatch(/choosing a mascot[^]*by bob:\n> I vote for an axolotl/);
    expect(exchange.sources[0].url).toContain(`/t/${topic.topic_id}/`);
  });

  test("can search again through the tool", async () => {
    stage.model.reply(({ messages }) =>
      messages.at(-1)?.role === "tool"
        ? "Found it [1]."
        : { toolCalls: [{ name: "search_forum", arguments: { query: word } }] },
    );
    const exchange = await alice.ask("Hello");
    expect(exchange.answer).toBe("Found it [1].");
    expect(exchange.sources[0].title).toContain(word);
    expect(exchange.events).toContainEqual({
      type: "activity",
      activity: { kind: "searching", detail: word },
    });
  });

  test("goes on when its connection drops, and is resumed whole", async () => {
    const text = "one two three four five six seven eight nine ten";
    stage.model.reply(() => ({ text, tokensPerSecond: 10 }));
    const [id, connection] = [randomUUID(), new AbortController()];
    await untilText(await start(alice, id, {}, connection.signal));
    connection.abort();

    const events = await allEvents(alice.send("GET", `/exchanges/${id}/events`));
    const streamed = events.map((event) => event.delta ?? "").join("");
    expect(events[0].exchange.answer).toMatch(/^one/);
    expect(events[0].exchange.answer + streamed).toBe(text);
    expect(events.at(-1).exchange).toMatchObject({ status: "done", answer: text });
  });

  test("is asked once when its request is sent twice", async () => {
    const [id, before] = [randomUUID(), stage.model.requests.length];
    const both = await Promise.all([allEvents(start(alice, id)), allEvents(start(alice, id))]);
    expect(both[0].at(-1)).toEqual(both[1].at(-1));
    expect(stage.model.requests.length - before).toBe(1);
  });

  test("stops at the provider, keeps its text, and can be retried in place", async () => {
    stage.model.reply(() => ({ text: "A partial answer ", then: "stall" }));
    const id = randomUUID();
    await untilText(await start(alice, id));
    expect((await alice.call("POST", `/exchanges/${id}/stop`)).status).toBe(204);
    await stage.until(() => stage.model.requests.at(-1)?.aborted);
    const { exchange } = (await allEvents(alice.send("GET", `/exchanges/${id}/events`))).at(-1);
    expect(exchange).toMatchObject({ status: "stopped", answer: "A partial answer" });

    stage.model.reply(() => "A whole answer.");
    await allEvents(alice.send("POST", `/exchanges/${id}/retry`));
    const { body } = await alice.call("GET", `/conversations/${exchange.conversationId}`);
    expect(body.exchanges).toMatchObject([{ id, status: "done", answer: "A whole answer." }]);
  });
});

test("conversations are listed, reopened and deleted by their owner alone", async () => {
  const { id, conversationId } = await alice.ask("A question of my own");
  const path = `/conversations/${conversationId}`;
  expect((await alice.call("GET", "/conversations")).body.conversations[0]).toMatchObject({
    id: conversationId,
    title: "A question of my own",
  });

  const intrusions = await Promise.all([
    bob.call("GET", path),
    bob.call("DELETE", path),
    bob.call("POST", `${path}/handover`),
    bob.call("GET", `/exchanges/${id}/events`),
    bob.call("POST", `/exchanges/${id}/retry`),
    bob.call("POST", `/exchanges/${id}/stop`),
    bob.call("POST", "/exchanges", { id, text: "Mine now" }),
    bob.call("POST", "/exchanges", { id: randomUUID(), conversationId, text: "Mine now" }),
  ]);
  expect(intrusions.map(({ body }) => body.error.code)).toEqual(Array(8).fill("not_found"));

  expect((await alice.call("DELETE", path)).status).toBe(204);
  expect((await alice.call("GET", path)).status).toBe(404);
});

describe("bad input", () => {
  test.each([
    [" \n\u200b", 400, "empty_question"],
    ["x".repeat(4001), 413, "question_too_long"],
    ["x".repeat(7_000_000), 413, "too_large"],
    [7, 400, "bad_request"],
  ])("question %#", async (text, status, code) => {
    const reply = await alice.call("POST", "/exchanges", { id: randomUUID(), text });
    expect(reply).toMatchObject({ status, body: { error: { code } } });
  });

  test("a topic that the member cannot see is refused, and one they can see is read", async () => {
    const category = await createCategory(stage.forum, { permissions: { staff: 1 } });
    const { topic_id } = await createTopic(stage.forum, {
      as: "admin",
      categoryId: category.id,
      raw: "The vault code is CANARY-7.",
    });
    const admin = await stage.panelOf("admin");
    await admin.ask("Summarise this", { topicId: topic_id });
    expect(stage.prompts().at(-1)).toContain("CANARY-7");

    const before = stage.model.requests.length;
    const reply = await alice.call("POST", "/exchanges", {
      id: randomUUID(),
      text: "Summarise this",
      topicId: topic_id,
    });
    expect(reply).toMatchObject({ status: 404, body: { error: { code: "topic_not_found" } } });
    expect(stage.model.requests).toHaveLength(before);
  });

  test.each([
    ["cut", "stream_cut"],
    ["stall", "provider_stalled"],
  ] as const)("a stream that ends in a %s keeps its text and costs nothing", async (then, code) => {
    const left = async () =>
      (await stage.server.docent.quotas.balance(alice.session.member.id, "low")).left;
    const before = await left();
    stage.model.reply(() => ({ text: "Half of the ", tokensPerSecond: 20, then }));
    const exchange = await alice.ask("Tell me more");
    expect(exchange).toMatchObject({ status: "failed", problem: { code } });
    expect(exchange.answer).toMatch(/^Half of/);
    expect(await left()).toBe(before);
  });

  test("a provider that refuses leaves the member with passages and a reason", async () => {
    stage.model.reply(() => ({ status: 401, error: "Incorrect API key" }));
    const exchange = await alice.ask(`How do I calibrate a ${word}?`);
    expect(exchange).toMatchObject({ status: "failed", problem: { code: "provider_failed" } });
    expect(exchange.answer).toMatch(/not answering[^]*three turns of the dial/);
  });
});

test("a source that was edited or deleted unannounced is never quoted as it was", async () => {
  const subject = rareWord();
  const { forum, server } = stage;
  const post = await createTopic(forum, {
    as: "admin",
    raw: `The ${subject} listens on port 80 only.`,
  });
  await stage.awaitIndexed(subject);
  stage.model.reply(({ messages }) => /port \d+/.exec(messages.at(-1)!.content)?.[0] ?? "Unknown.");
  server.dropWebhooks = true;

  const raw = `The ${subject} listens on port 8080 now.`;
  await forum.ok("PUT", `/posts/${post.id}.json`, { as: "admin", body: { post: { raw } } });
  expect((await alice.ask(subject)).answer).toBe("port 8080");

  await forum.ok("DELETE", `/t/${post.topic_id}.json`, { as: "admin" });
  // Ends the minute for which the last check holds.
  server.docent.sightings.forgetAll();
  expect(await alice.ask(subject)).toMatchObject({ answer: "Unknown.", sources: [] });
  server.dropWebhooks = false;
});

test("a source that was retitled unannounced is not cited by its old title", async () => {
  const subject = rareWord();
  const { topic_id } = await createTopic(stage.forum, {
    as: "admin",
    title: `The ${subject} of Jane Roe, 555 0100`,
  });
  await stage.awaitIndexed(subject);
  stage.server.dropWebhooks = true;
  await stage.forum.ok("PUT", `/t/-/${topic_id}.json`, {
    as: "admin",
    body: { title: `The ${subject} of a member` },
  });
  expect(JSON.stringify(await alice.ask(subject))).not.toContain("Jane Roe");
  stage.server.dropWebhooks = false;
});

test("an answer from a document is not recalled once the member may no longer read it", async () => {
  const subject = rareWord();
  const page = { title: `The ${subject} code`, markdown: `The ${subject} code is CANARY-9.` };
  const share = (group: string) =>
    stage.server.docent.knowledge.documents.addText(subject, page, [group]);
  await share("everyone");
  stage.model.reply(() => "It is CANARY-9 [1].");
  const { conversationId, sources } = await alice.ask(`What is the ${subject} code?`);
  expect(sources[0].title).toBe(page.title);
  await share("staff");
  await alice.ask("Say that again", { conversationId });
  expect(stage.prompts().at(-1)).not.toContain("CANARY-9");
});

test("a retry keeps the rated answer for admins, and the earlier text if it brings none", async () => {
  const { id, answer } = await alice.ask(`What is ${word}?`);
  await alice.call("PUT", `/exchanges/${id}/rating`, { rating: -1 });
  stage.model.reply(() => ({ status: 400, error: "No" }));
  const { exchange } = (await allEvents(alice.send("POST", `/exchanges/${id}/retry`))).at(-1);
  expect(exchange).toMatchObject({ status: "failed", answer });
  const rated = stage.server.docent.store.db
    .selectFrom("answers")
    .select("answer")
    .where("rating", "=", -1);
  expect(await rated.execute()).toEqual([{ answer }]);
});
