import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { groupBySubject } from "../../../server/admin/subjects";
import { eraseMember } from "../../../server/store/erase";
import { createTopic } from "../../support/forum";
import { rareWord } from "../../support/scene";
import { addAnswers, type AdminStage, openAdminStage } from "./harness";

let stage: AdminStage;
const store = () => stage.server.docent.store;
const get = async (path: string) => (await stage.admin("GET", path)).body;

beforeAll(async () => void (stage = await openAdminStage()));
beforeEach(async () => void (await store().db.deleteFrom("answers").execute()));
afterAll(() => stage.forum.close());

test("an answer is listed with its trace and its member's thumb", async () => {
  const alice = await stage.panelOf("alice");
  const { id } = await alice.ask("How do lanterns work?");
  await alice.call("PUT", `/exchanges/${id}/rating`, { rating: -1 });
  expect((await get("answers?filter=down")).answers).toMatchObject([{ id, rating: -1 }]);
  expect((await get("answers?filter=up")).answers).toEqual([]);
  const detail = await get(`answers/${id}`);
  expect(detail.member.username).toBe("alice");
  expect(detail.steps.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["search", "chat"]));
  expect(detail.prompt.at(-1).text).toContain("lanterns");
  expect((await stage.admin("GET", "answers/none")).status).toBe(404);
});

test("paging gives each answer once, though many share a time", async () => {
  const ids = await addAnswers(
    store(),
    Array.from({ length: 150 }, (_, i) => ({ at: 1000 + (i % 2) })),
  );
  const seen = [];
  let page = await get("answers");
  for (; page.next; page = await get(`answers?before=${encodeURIComponent(page.next)}`))
    seen.push(...page.answers);
  expect([...seen, ...page.answers].map(({ id }) => id).sort()).toEqual(ids.sort());
  expect(page.answers).toHaveLength(50);
});

test("a day's totals follow ratings and deletions, and leave out previews and trials", async () => {
  const [first] = await addAnswers(store(), [
    { first_word_ms: 100 },
    { first_word_ms: 300, rating: 1, member_id: 77 },
    { first_word_ms: null, status: "failed" },
    { surface: "preview" },
    { surface: "trial", found: 0, question: "Trying gaskets" },
    { at: Date.now() - 86_400_000 },
  ]);
  await store().db.updateTable("answers").set({ rating: -1 }).where("id", "=", first).execute();
  expect((await get("overview?days=2")).days).toMatchObject([
    { questions: 1 },
    { questions: 3, up: 1, down: 1, timed: 2, waitMs: 400 },
  ]);
  expect([(await get("answers")).answers.length, await get("gaps")]).toEqual([4, []]);
  await eraseMember(store(), 77);
  expect((await get("overview?days=1")).days).toMatchObject([{ questions: 2, up: 0, waitMs: 100 }]);
});

test("a formula after a semicolon or line break is defused too", async () => {
  await addAnswers(store(), [{ question: "a;=1+1\n@cmd\n- item" }]);
  const { path } = (await stage.admin("POST", "exports", { filter: "all" })).body;
  const csv = await (await fetch(`${stage.server.url}/console/${path}`)).text();
  expect(csv).toContain("a;'=1+1\n'@cmd\n- item");
});

test("an export holds every row, no formula, and can be fetched once", async () => {
  const formulas = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\t=1"];
  await addAnswers(store(), [
    ...formulas.map((question) => ({ question, answer: 'Say "好",\nthen stop.', rating: -1 })),
    ...Array.from({ length: 1100 }, (_, at) => ({ at })),
  ]);
  const { path } = (await stage.admin("POST", "exports", { filter: "all" })).body;
  const address = `${stage.server.url}/console/${path}`;
  const bytes = Buffer.from(await (await fetch(address)).arrayBuffer());
  expect(bytes.toString("hex", 0, 3)).toBe("efbbbf");
  const rows = parse(bytes, { columns: true, bom: true });
  expect(rows).toHaveLength(1105);
  expect(
    rows
      .slice(0, 5)
      .map((row) => row.question)
      .sort(),
  ).toEqual(formulas.map((text) => `'${text}`).sort());
  expect(rows[0]).toMatchObject({
    answer: 'Say "好",\nthen stop.',
    rating: "down",
    dollars: "0.00025",
  });
  expect((await fetch(address)).status).toBe(404);
});

test("questions are grouped by subject, and small talk is no gap", () => {
  const subjects = [
    ["How do I export my invoices?", "Can invoices be exported as PDF?", "export invoice"],
    ["How do I export a theme?"],
    ["如何重置密码？", "密码怎么重置"],
  ];
  const questions = [...subjects.flat(), "Hi!", "thanks"].map((question) => ({ question }));
  const groups = groupBySubject(questions).map((group) =>
    group.map(({ question }) => question).sort(),
  );
  expect(groups).toEqual(subjects.map((group) => group.toSorted()));
});

test("a silent reply's gap is the member's own words, without the category's prompt", async () => {
  await stage.server.docent.settings.update({
    replies: { autoReply: { 4: { prompt: "A hidden wish." } } },
  });
  const word = rareWord();
  await createTopic(stage.forum, {
    title: `Polishing ${word} gaskets`,
    raw: `Which wax suits ${word}?`,
  });
  const [gap] = await stage.until(async () => (await get("gaps")).length > 0 && get("gaps"));
  expect(gap.subject).toContain(word);
  expect(gap.subject).not.toContain("hidden wish");
});

test("a correction closes its gap, and is a source for its audience alone", async () => {
  const [word, secret] = [rareWord(), rareWord()];
  const question = `When does the ${word} ferry sail?`;
  const alice = await stage.panelOf("alice");
  const { id } = await alice.ask(question);
  expect(await get("gaps")).toMatchObject([{ subject: question, count: 1 }]);
  const correct = (groups) =>
    stage.admin("PUT", `corrections/${id}`, {
      question,
      answer: `At noon, from pier ${secret}.`,
      groups,
    });
  const isGiven = async (client) =>
    JSON.stringify((await client.ask(question)).sources).includes(secret);

  expect((await correct(undefined)).body.error.faults[0].field).toBe("groups");
  expect((await correct(["staff", "stafff"])).body.error.faults).toEqual([
    { field: "groups", reason: "The forum has no group named stafff." },
  ]);
  expect(await get("corrections")).toEqual([]);
  expect((await correct(["staff"])).status).toBe(204);
  expect(await get("gaps")).toEqual([]);
  expect([await isGiven(stage.client), await isGiven(alice)]).toEqual([true, false]);
  await correct(["everyone"]);
  expect(await isGiven(alice)).toBe(true);

  await stage.admin("DELETE", `corrections/${id}`);
  expect([await isGiven(alice), await get("corrections")]).toEqual([false, []]);
});
