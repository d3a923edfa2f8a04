import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { type AdminStage, openAdminStage } from "./harness";

let stage: AdminStage;
beforeAll(async () => void (stage = await openAdminStage({ start: false })));
afterAll(() => stage.forum.close());

const current = () => stage.server.docent.settings.current;
const change = (changes: object, expected = {}, query = "") =>
  stage.admin("PUT", `settings${query}`, { changes, expected });

test("one invalid value refuses the whole change, with its field and reason", async () => {
  const changes = { retentionDays: 30, "budget.dailyDollars": -1 };
  const { status, body } = await change(changes);
  expect(status).toBe(400);
  expect(body.error.faults).toEqual([
    { field: "budget.dailyDollars", reason: expect.stringContaining(">=0") },
  ]);
  expect([current().retentionDays, current().budget.dailyDollars]).toEqual([90, 5]);
  expect((await change(changes, {}, "?locale=ja")).body.error.faults[0].reason).toMatch(/小さすぎ/);
});

test.each(["nonsense", "prompts.private", "access", "constructor.name"])(
  "%s is not a field",
  async (name) => {
    const { status, body } = await change({ [name]: "x" });
    expect(status).toBe(400);
    expect(body.error.faults[0].reason).toContain(name);
  },
);

test("a stale write is refused, while a change to another field goes through", async () => {
  expect((await change({ retentionDays: 60 }, { retentionDays: 90 })).status).toBe(200);
  const stale = await change({ retentionDays: 10 }, { retentionDays: 90 });
  expect([stale.status, stale.body.error.isConflict]).toEqual([409, true]);
  expect((await change({ "replies.lookBehind": 5 }, { "replies.lookBehind": 10 })).status).toBe(
    200,
  );
  expect(current().retentionDays).toBe(60);
});

test("a table is replaced whole, and a default is not stored", async () => {
  await change({ "budget.prices": { "a-1.5": { input: 1 }, b: { input: 2, output: 3 } } });
  await change({ "budget.prices": { b: { input: 4 } }, retentionDays: 90 });
  expect(current().budget.prices).toEqual({ b: { input: 4, output: 0 } });
  const { overrides } = await stage.server.docent.store.db
    .selectFrom("settings")
    .selectAll()
    .executeTakeFirst();
  expect(overrides).not.toContain("retentionDays");
  await change({ "models.low.model": "small" });
  await change({ "models.low.model": null, "budget.prices": null });
  expect([current().models.low, current().budget.prices]).toEqual([{}, {}]);
});

test("pausing stops answers at once", async () => {
  await stage.admin("PUT", "paused", { paused: true });
  await expect(stage.client.ask("Hello there?")).rejects.toThrow(/503/);
  await stage.admin("PUT", "paused", { paused: false });
  expect((await stage.client.ask("Hello there?")).status).toBe("done");
});

test("a draft reaches staff first, and publishing keeps the history", async () => {
  await stage.server.docent.settings.update({ prompts: { private: "Set by a command." } });
  const alice = await stage.panelOf("alice");
  const promptFor = async (client) => {
    await client.ask("What is new?");
    return stage.prompts().findLast((prompt) => /Set by a command|Be a pirate/.test(prompt));
  };
  const save = (action, draft, text = "Be a pirate, %{bot}.") =>
    stage.admin("PUT", "prompts/private", {
      action,
      text,
      expected: { text: "Set by a command.", draft },
    });

  expect((await save("draft", null, "Hi %{nobody}")).body.error.faults[0].reason).toMatch(
    /not a placeholder/,
  );
  await save("draft", null);
  expect(await promptFor(stage.client)).toContain("Be a pirate");
  expect(await promptFor(alice)).toContain("Set by a command");
  expect((await save("publish", null)).status).toBe(409);

  const { body } = await save("publish", "Be a pirate, %{bot}.");
  expect(await promptFor(alice)).toContain("Be a pirate");
  expect(body).toMatchObject({
    draft: null,
    history: [
      { username: "admin", text: "Be a pirate, %{bot}." },
      { username: "", text: "Set by a command." },
    ],
  });
});

const textsOf = (locale: string) =>
  parse(readFileSync(`locales/console.${locale}.yml`, "utf8"))[locale];

test.each(["zh_CN", "ja"])("%s has the texts and placeholders of English", (locale) => {
  const shape = (node) =>
    typeof node === "string"
      ? (node.match(/%\{\w+\}/g) ?? []).sort()
      : Object.fromEntries(Object.entries(node).map(([key, child]) => [key, shape(child)]));
  expect(shape(textsOf(locale))).toEqual(shape(textsOf("en")));
});
