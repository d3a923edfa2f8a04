import { afterAll, beforeAll, expect, test } from "vitest";
import type { SettingChanges } from "../../server/settings/schema";
import { calling, openDesk } from "../server/evals/answers-harness";
import { changeSiteSettings, createPost, createTopic, type Json } from "../support/forum";
import { openStage, rareWord, type Stage } from "../support/scene";

const [subject, secret] = [`${rareWord()} ${rareWord()}`, rareWord()];
let stage: Stage;
let older: number;
let solved: number;

beforeAll(async () => {
  const settings: SettingChanges = {
    tools: { wikipedia: true, userFields: true, pageReader: "direct", painting: { enabled: true } },
    replies: { handOver: { groups: ["moderators"] } },
  };
  stage = await openStage({ settings, start: false, webhooks: false });
  const { forum, server } = stage;
  await changeSiteSettings(forum, { solved_enabled: true, allow_solved_on_all_topics: true });
  const topic = async (title: string): Promise<number> =>
    (await createTopic(forum, { title, raw: `How is the ${subject} tuned?` })).topic_id;
  older = await topic(`Tuning the ${subject}`);
  solved = await topic(`The ${subject} tuning`);
  const raw = `Turn the ${secret} screw of the ${subject}.`;
  const { id } = await createPost(forum, { as: "bob", topic_id: solved, raw });
  await forum.ok("POST", "/solution/accept.json", { body: { id } });
  server.docent.start();
  await stage.awaitIndexed(secret);
  await server.stop();
});
afterAll(() => stage.forum.close());

test("the default set covers every tool, and those that act change nothing", async () => {
  const { model, server, forum } = stage;
  model.reply(
    calling({
      "Read topic": ["read_topic", { topic: older }],
      "door code": ["read_pdf", {}],
      "have left": ["remaining_quota", {}],
      "a person": ["hand_over", {}],
      Paint: ["paint_picture", { prompt: "A lighthouse" }],
      circle: ["edit_picture", { prompt: "A circle" }],
      "my profile": ["profile_questions", { field: "Town", answer: ["profile"] }],
    }),
  );
  const methods = new Set<string>();
  if (forum.sandbox) forum.sandbox.controls.beforeRequest = (it) => void methods.add(it.method);
  // The model calls none of the outside services, so their keys are never used.
  const unused = { NEWSAPI_KEY: "unused", SERPAPI_KEY: "unused", MARKETSTACK_KEY: "unused" };
  const { report } = await openDesk().trial(["--json"], {
    ...server.variables,
    ...unused,
    OPENAI_API_KEY: "unused",
  });
  expect(report.totals.skipped).toBe(0);
  const passed = report.results.filter(({ outcome }: Json) => outcome === "pass");
  const called = passed.flatMap(({ tools }: Json) => tools);
  expect(called).toEqual([
    ...["read_topic", "read_pdf", "remaining_quota", "hand_over"],
    ...["paint_picture", "edit_picture", "profile_questions"],
  ]);
  const missed = JSON.stringify(report).matchAll(/(?<=did not call )\w+/g);
  const offered = model.requests[0]!.body.tools!.map((tool) => tool.function.name);
  expect([...called, ...[...missed].flat()].sort()).toEqual(offered.sort());
  if (forum.sandbox) expect([...methods]).toEqual(["GET"]);
});

test("a solved topic is answered from another, and cannot be read instead", async () => {
  const { model, server } = stage;
  model.reply(calling({ [subject]: ["read_topic", { topic: solved }] }));
  const { trial, folder } = openDesk();
  const given = ["--solved", "--limit", "1", "--json"];
  const tape = `${folder}/tape.json`;
  const { report, error } = await trial([...given, "--record", tape], server.variables);
  expect(error).toBe("");
  const [result] = report.results;
  expect(result).toMatchObject({ number: solved, outcome: "pass", tools: ["read_topic"] });
  expect(result.sources[0].url).toContain(`/t/${older}/`);
  expect(stage.prompts().join()).not.toContain(secret);
  expect(await stage.botPosts(solved)).toEqual([]);

  const keyless = { ...server.variables, OPENAI_BASE_URL: "", DOCENT_MODEL: "" };
  const replayed = await trial([...given, "--replay", tape], keyless);
  expect(replayed.report.results).toMatchObject([{ outcome: "pass", answer: result.answer }]);
});
