import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { SLOT_PREFIX } from "../../server/panel/slots";
import { READER_SCOPES } from "../../server/setup/rights";
import { emptyBase } from "../server/knowledge/support";
import { engine, temporaryStorage } from "../support/database";
import { CONNECT_SECRET, WEBHOOK_SECRET } from "../support/docent";
import { allowSignOn, createKey, createWebhook, openForum } from "../support/forum";
import { startModel } from "../support/model";
import { flakyDatabase } from "./flaky-database";
import { startFleet } from "./fleet";
import { playMembers, SCARCE } from "./members";
import { planOf } from "./plan";
import { saboteur } from "./saboteur";

const seed = Number(process.env.DOCENT_FAULT_SEED ?? 1);
const events = Number(process.env.DOCENT_FAULT_EVENTS ?? 1000);
const size = engine === "postgres" ? 3 : 1;
const PAUSE_MS = 25;
const MOST_WAITING = 100;
/** An answer that the model broke off is posted with a notice, and is not charged. */
const byModel = (text: string) => text.startsWith("Attempt") && !text.includes("not counted");

test(`${events} events among faults, with seed ${seed}`, { timeout: 900_000 }, async () => {
  const storage = await temporaryStorage();
  const { settings, store, quotas } = await emptyBase(storage);
  const access = {
    low: { groups: ["everyone"], weeklyQuestions: SCARCE.questions },
    high: { groups: ["trust_level_2"] },
  };
  await settings.update({ access, budget: { dailyTokens: 1e9, monthlyTokens: 1e9 } });
  const [api, model, database] = [
    await openForum(),
    await startModel(),
    await flakyDatabase(storage),
  ];
  const botKey = await createKey(api, { username: "docent" });
  await allowSignOn(api, CONNECT_SECRET);
  const fleet = await startFleet(size, async (url) => ({
    ...database.variables,
    DISCOURSE_URL: api.url,
    DOCENT_URL: url,
    DOCENT_BOT_KEY: botKey,
    DOCENT_READER_KEY: await createKey(api, { scopes: READER_SCOPES }),
    DOCENT_CONNECT_SECRET: CONNECT_SECRET,
    DOCENT_WEBHOOK_SECRET: WEBHOOK_SECRET,
    DOCENT_KEYED_CALLS_PER_MINUTE: "100000",
    DOCENT_PUBLIC_CALLS_PER_MINUTE: "100000",
    OPENAI_BASE_URL: model.url,
    DOCENT_MODEL: "scripted",
  }));
  onTestFinished(async () => {
    for (const part of [fleet, database, model, api]) await part.close();
  });
  await createWebhook(api, `${fleet.url}/webhook`, WEBHOOK_SECRET);
  await vi.waitUntil(fleet.isUp, 60_000);

  const { controls } = api.sandbox!;
  const inflict = saboteur({ api, model, database, fleet });
  const members = playMembers(api, fleet.url);
  const faults = [];
  const { db } = store;
  const waiting = () =>
    db.selectFrom("inbox").select("key").where("state", "=", "waiting").execute();
  for (const event of planOf(seed, events)) {
    // Faults are to fall among the work, however slow the machine.
    while ((await waiting()).length > MOST_WAITING) await sleep(100);
    if (event.fault) faults.push(inflict(event.fault, event.pick));
    controls.webhookDelays = () => [...event.webhooks];
    await Promise.all([members.play(event), sleep(PAUSE_MS)]);
  }
  await Promise.all([...faults, members.panelIdle()]);
  // A new process catches up at once, which saves waiting for the next poll.
  for (let pick = 0; pick < size; pick++) fleet.signal(pick, "SIGTERM");

  const unfinished = async () => [
    ...members.owed().flatMap(({ name, replies }) => (replies.length === 0 ? name : [])),
    ...(await waiting()),
    ...(await db
      .selectFrom("charges")
      .select("id")
      .where("settled", "=", 0)
      .where("id", "like", `${SLOT_PREFIX}%`)
      .execute()),
  ];
  const patience = { timeout: 300_000, interval: 1000 };
  await vi.waitFor(async () => expect(await unfinished()).toEqual([]), patience);

  const all = [...members.owed(), ...members.rationed()];
  expect(all.filter(({ replies }) => replies.length > 1)).toEqual([]);
  expect(all.filter(({ replies }) => /Something went wrong/.test(replies.join()))).toEqual([]);
  expect(fleet.crashes).toEqual([]);
  const finished = await db
    .selectFrom("exchanges")
    .innerJoin("conversations", "conversations.id", "conversation_id")
    .select("member_id")
    .where("status", "=", "done")
    .execute();
  const answered = all.filter(({ replies }) => replies.some(byModel));
  for (const user of [...members.regulars, ...members.scarce]) {
    const { limit, left } = await quotas.balance(user.id, "high");
    const posted = answered.filter((it) => it.user === user).length;
    const given = posted + finished.filter((it) => it.member_id === user.id).length;
    const texts = all.flatMap((it) => (it.user === user ? it.replies : []));
    expect(limit - left, texts.join("\n")).toBe(given);
    if (members.scarce.includes(user)) expect(given).toBeLessThanOrEqual(SCARCE.questions);
  }
  expect(answered.length).toBeGreaterThan(members.owed().length / 2);
  expect(model.requests.filter(({ aborted }) => aborted)).not.toEqual([]);
  console.log(
    `${engine}: ${faults.length} faults, ${members.owed().length} replies owed, ` +
      `${answered.length} by the model, from ${model.requests.length} calls`,
  );
});
