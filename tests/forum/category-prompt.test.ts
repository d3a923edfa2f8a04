import { afterAll, beforeAll, expect, test } from "vitest";
import { allEvents, type PanelClient } from "../support/docent";
import { createCategory, createTopic, type Json } from "../support/forum";
import { openStage, rareWord, type Stage } from "../support/scene";

let stage: Stage;
let admin: PanelClient;
let categoryId: number;
let topicId: number;

const OFF = { mode: "off", prompt: "", persona: "" };
const value = {
  mode: "always",
  prompt: `Greet me with ${rareWord()}.`,
  persona: "You are a lighthouse keeper.",
};

const path = () => `/admin/category-prompts/${categoryId}`;
const save = (given: object, expected: object) =>
  admin.call("PUT", path(), { value: given, expected });
const preview = (given: object, id = topicId) =>
  allEvents(admin.send("POST", "/admin/previews", { topicId: id, value: given }));

beforeAll(async () => {
  stage = await openStage({ start: false, webhooks: false });
  categoryId = (await createCategory(stage.forum)).id;
  stage.forum.onClose(() => stage.forum.api("DELETE", `/categories/${categoryId}.json`));
  topicId = (await createTopic(stage.forum, { categoryId })).topic_id;
  stage.forum.onClose(() => stage.forum.api("DELETE", `/t/${topicId}.json`));
  admin = await stage.panelOf("admin");
});
afterAll(() => stage?.forum.close());

test("a preview streams a reply to the latest topic, and posts nothing", async () => {
  const { body } = await admin.call("GET", path());
  expect([body.saved, body.topics[0].id]).toEqual([OFF, topicId]);
  stage.model.reply(() => "Welcome to the lighthouse.");
  const events = await preview(value);
  expect(events.some(({ type }: Json) => type === "text")).toBe(true);
  expect(events.at(-1)).toMatchObject({ type: "end", text: "Welcome to the lighthouse." });
  expect(stage.prompts().at(-1)).toMatch(new RegExp(`${value.persona}.*${value.prompt}`, "s"));
  expect(await stage.botPosts(topicId)).toEqual([]);
});

test("a preview says when the bot would stay silent, or the topic is gone", async () => {
  expect((await preview({ ...value, mode: "sourced" })).at(-1).isSilent).toBe(true);
  expect((await preview(value, 99_999_999)).at(-1).problem.code).toBe("topic_not_found");
});

test("two admins cannot overwrite each other unawares, and turning it off keeps the texts", async () => {
  expect((await save({ ...value, prompt: "%{typo}" }, OFF)).body.error.faults[0].field).toBe(
    "prompt",
  );
  expect((await save(value, OFF)).status).toBe(200);
  expect((await save({ ...value, prompt: "Something else." }, OFF)).status).toBe(409);
  expect(stage.server.docent.settings.current.replies.autoReply[categoryId]).toEqual(value);

  expect((await save({ ...value, mode: "off" }, value)).status).toBe(200);
  expect(stage.server.docent.settings.current.replies.autoReply).toEqual({});
  expect((await admin.call("GET", path())).body.saved).toEqual({ ...value, mode: "off" });
});
