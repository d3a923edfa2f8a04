import { afterAll, beforeAll, expect, test } from "vitest";
import { createTopic } from "../../support/forum";
import { type AdminStage, openAdminStage } from "./harness";

let stage: AdminStage;
beforeAll(async () => void (stage = await openAdminStage({ start: false })));
afterAll(() => stage.forum.close());

const reword = (path: string, text: string, expected: string | null = null) =>
  stage.admin("PUT", `texts/${path}`, { text, expected });

test("a refusal is reworded for one language, until it is reset", async () => {
  const alice = await stage.panelOf("alice");
  const refusal = async (locale: string) =>
    (await alice.call("GET", `/nothing?locale=${locale}`)).body.error.message;
  const [english, japanese] = [await refusal("en"), await refusal("ja")];

  await reword("ja/server.problems.not_found", "ありません。");
  expect([await refusal("en"), await refusal("ja")]).toEqual([english, "ありません。"]);
  expect((await reword("ja/server.problems.not_found", "ない。")).status).toBe(409);

  const { body } = await reword("ja/server.problems.not_found", "", "ありません。");
  expect([body.text, await refusal("ja")]).toEqual([null, japanese]);
});

test("the note under a post and the category editor take the new wording", async () => {
  await reword("en/server.posted.made_by_ai", "A robot wrote this.");
  await reword("en/console.category_prompt.save", "Keep it");
  stage.model.reply(() => "Weekly.");
  const bot = stage.server.docent.bot.current.username;
  const { topic_id } = await createTopic(stage.forum, { raw: `@${bot} how often do I wind it?` });
  const [reply] = await stage.awaitPosts(topic_id);
  expect(reply.raw).toContain("*A robot wrote this.*");
  expect((await stage.admin("GET", "category-prompts/1")).body.texts.save).toBe("Keep it");
});

test("an unknown text or placeholder is refused", async () => {
  const { status, body } = await reword("en/server.problems.too_large", "Over %{size} kB");
  expect([status, body.error.faults[0].reason]).toEqual([400, expect.stringContaining("%{limit}")]);
  expect((await reword("en/server.commands.mute.phrases", "hush")).status).toBe(400);
  const update = stage.server.docent.settings.update({ texts: { en: { server: { no: "x" } } } });
  await expect(update).rejects.toThrow("texts.en.server.no: There is no such text");
});
