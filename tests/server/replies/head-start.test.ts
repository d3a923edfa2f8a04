import { afterEach, expect, test } from "vitest";
import type { SettingChanges } from "../../../server/settings/schema";
import { createPost, createPrivateMessage, createTopic } from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";
import { startEmbeddings } from "../knowledge/support";

const QUESTION = "Which physician winds the brass clock in the tower each evening?";

let stage: Stage;
afterEach(() => stage.forum.close());

async function open(settings: SettingChanges = {}) {
  const embeddings = await startEmbeddings();
  stage = await openStage({ start: false, settings, environment: embeddings.variables });
  const alice = await stage.panelOf("alice");
  const announce = async (text: string, topicId = 1) =>
    (await alice.call("POST", "/sent-questions", { topicId, text })).status;
  return { embeddings, announce };
}

const write = (raw: string) => createPrivateMessage(stage.forum, { to: ["docent"], raw });

test("the search for a PM uses the embedding that its author's browser asked for", async () => {
  const { embeddings, announce } = await open();
  await createTopic(stage.forum, { as: "bob", raw: "The doctor winds the tower's brass clock." });
  await stage.server.docent.knowledge.catchUp();
  embeddings.embedded.length = 0;
  expect(await announce(`@docent ${QUESTION}`)).toBe(204);
  expect(embeddings.embedded).toEqual([QUESTION]);

  await stage.awaitPosts((await write(`@docent ${QUESTION}`)).topic_id);
  expect(embeddings.embedded).toEqual([QUESTION]);
  expect(stage.prompts()[0]).toContain("The doctor winds");
});

test("nothing is embedded once someone else is invited, whatever the page thinks", async () => {
  const { embeddings, announce } = await open();
  const { topic_id } = await write("Hello");
  await stage.settle();
  await stage.forum.ok("POST", `/t/${topic_id}/invite.json`, {
    as: "alice",
    body: { user: "bob" },
  });
  await stage.forum.sandbox!.sender.settled();
  await announce(QUESTION, topic_id);
  expect(embeddings.embedded).toEqual([]);
});

test("a member gets another head start only after an answer", async () => {
  const { embeddings, announce } = await open();
  await announce(QUESTION);
  await announce("A second question, never posted");
  expect(embeddings.embedded).toEqual([QUESTION]);

  await write(QUESTION);
  await stage.settle();
  await announce("A third question about clocks");
  expect(embeddings.embedded).toEqual([QUESTION, "A third question about clocks"]);
});

test.each<[string, SettingChanges]>([
  ["the member has no access", { access: { low: { groups: ["staff"] } } }],
  ["the bot is paused", { paused: true }],
  ["PMs are off", { replies: { privateMessages: false } }],
  ["the model does not search", { models: { mode: "chat" } }],
])("nothing is embedded when %s", async (_, settings) => {
  const { embeddings, announce } = await open(settings);
  expect(await announce(QUESTION)).toBe(204);
  expect(embeddings.embedded).toEqual([]);
});

test("nor is a command, or what is said where the bot is muted", async () => {
  const { embeddings, announce } = await open();
  const { topic_id } = await write("Hello");
  await stage.settle();
  await announce("stop replying", topic_id);
  await createPost(stage.forum, { topic_id, raw: "stop replying" });
  await stage.settle();
  await announce(QUESTION, topic_id);
  expect(embeddings.embedded).toEqual([]);

  await announce(QUESTION, topic_id + 1);
  expect(embeddings.embedded).toEqual([QUESTION]);
  expect(await announce("x".repeat(150_001))).toBe(400);
});
