import { afterAll, beforeAll, expect, test } from "vitest";
import { createDocent, type EmbeddedDocent } from "../../../server/index";
import { createTopic } from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
let docent: EmbeddedDocent;

beforeAll(async () => {
  stage = await openStage({ start: false });
  await stage.server.stop();
  await createTopic(stage.forum, {
    title: "Brewing kombucha at home",
    raw: "Kombucha needs two weeks.",
  });
  docent = await createDocent({ environment: stage.server.variables });
  await docent.index();
});
afterAll(async () => {
  await docent.close();
  await stage.forum.close();
});

test("ask gives a cited reply", async () => {
  expect(await docent.ask("How long does kombucha take?")).toMatchObject({
    status: "done",
    sources: [{ title: "Brewing kombucha at home", cited: true }],
  });
});

test("stream gives the text as it comes, and leaving it stops the model", async () => {
  let text = "";
  for await (const event of docent.stream("Kombucha?")) {
    if (event.type === "text") text += event.delta;
    if (event.type === "end") expect(event.reply.text).toBe(text);
  }
  expect(text).toContain("[1]");

  stage.model.reply(() => ({ text: "And so on ", then: "stall" }));
  for await (const event of docent.stream("Kombucha?")) if (event.type === "text") break;
  await stage.until(() => stage.model.requests.at(-1)?.aborted);
});

test("batch keeps the order, and refuses a bad question before asking any", async () => {
  stage.model.reply(({ messages }) => /Number \d/.exec(messages.at(-1)!.content)![0]);
  const questions = [1, 2, 3, 4, 5].map((number) => `Number ${number}`);
  expect((await docent.batch(questions, { concurrency: 2 })).map(({ text }) => text)).toEqual(
    questions,
  );

  const before = stage.model.requests.length;
  await expect(docent.batch(["Number 6", " "])).rejects.toThrow("Type a question");
  expect(stage.model.requests).toHaveLength(before);
});
