import { sql } from "kysely";
import { afterEach, expect, test } from "vitest";
import { eraseMember, erasePlace } from "../../../server/store/erase";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(() => stage.forum.close());

async function open(settings = {}) {
  stage = await openStage({ start: false, settings });
  return { ...stage.server.docent, alice: await stage.panelOf("alice") };
}

/** Fails every query of the table, until it is put back. */
async function takeAway(table: string) {
  const { db } = stage.server.docent.store;
  await sql.raw(`alter table ${table} rename to away`).execute(db);
  return () => sql.raw(`alter table away rename to ${table}`).execute(db);
}

test.each(["model_calls", "traces"])(
  "an answer is delivered, and charged its tokens, though %s cannot be written",
  async (table) => {
    const { alice } = await open({ access: { unit: "tokens" } });
    const left = async () => (await alice.call("GET", "/quota")).body.left;
    const before = await left();
    await alice.ask("Hello");
    const cost = before - (await left());
    await takeAway(table);
    expect(await alice.ask("Hello")).toMatchObject({ status: "done" });
    expect(cost).toBeGreaterThan(0);
    expect(await left()).toBe(before - 2 * cost);
  },
);

test("a member is told when their answer could not be stored", async () => {
  const { alice } = await open();
  stage.model.reply(() => takeAway("exchanges").then(() => "Two weeks."));
  expect(await alice.ask("Hello")).toMatchObject({
    answer: "Two weeks.",
    status: "failed",
    problem: { code: "internal" },
  });
});

test("a model is told that a tool failed, but not what the database said", async () => {
  const { alice } = await open();
  let putBack;
  stage.model.reply(async ({ messages }) => {
    if (messages.at(-1).role === "tool") return putBack().then(() => "Done.");
    putBack = await takeAway("quota_use");
    return { toolCalls: [{ name: "remaining_quota", arguments: {} }] };
  });
  await alice.ask("Hello");
  expect(stage.model.requests.at(-1).body.messages.at(-1).content).toMatch(
    /^Error: The tool failed \(\w+\)\.$/,
  );
});

test("an erasure that was broken off is finished after a restart", async () => {
  const { alice, store } = await open();
  await alice.ask("Hello");
  const putBack = await takeAway("answers");
  await expect(eraseMember(store, alice.session.member.id)).rejects.toThrow();
  await putBack();
  const answers = () => stage.server.docent.store.db.selectFrom("answers").selectAll().execute();
  expect(await answers()).toHaveLength(1);
  await stage.server.restart();
  stage.server.docent.start();
  await stage.until(async () => (await answers()).length === 0);
});

test("a conversation's texts go together or not at all", async () => {
  const { alice, store } = await open();
  await alice.ask("Hello");
  const answer = store.db.selectFrom("answers").selectAll();
  const { place } = await answer.executeTakeFirstOrThrow();
  await takeAway("summaries");
  await expect(erasePlace(store, place)).rejects.toThrow();
  expect(await answer.execute()).toMatchObject([{ question: "Hello" }]);
});
