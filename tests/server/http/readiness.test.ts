import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { afterEach, beforeEach, expect, test } from "vitest";
import { readReply } from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
beforeEach(async () => void (stage = await openStage({ start: false })));
afterEach(() => stage.forum.close());

const get = async (path: string) => readReply(await fetch(stage.server.url + path));

test("it is ready only once it knows the forum's categories", async () => {
  await stage.server.restart();
  expect(await get("/ready")).toMatchObject({ status: 503, body: { forum: false, store: true } });
  expect((await get("/health")).status).toBe(200);
  await stage.server.docent.ready();
  expect(await get("/ready")).toMatchObject({ status: 200, body: { ready: true } });
});

test("it is not ready while the store fails or stalls", async () => {
  const { db } = stage.server.docent.store;
  const unready = { status: 503, body: { store: false } };
  await sql`alter table state rename to mislaid`.execute(db);
  expect(await get("/ready")).toMatchObject(unready);
  await sql`alter table mislaid rename to state`.execute(db);
  await db.transaction().execute(async (held) => {
    await sql`alter table state rename to mislaid`.execute(held);
    expect(await get("/ready")).toMatchObject(unready);
    await sql`alter table mislaid rename to state`.execute(held);
  });
  expect((await get("/ready")).status).toBe(200);
});

test("it is not ready while it finishes its last answers", async () => {
  stage.model.reply(() => ({ text: "First ", then: "stall" }));
  const [alice, id] = [await stage.panelOf("alice"), randomUUID()];
  await alice.send("POST", "/exchanges", { id, text: "What is this?" });
  const closing = stage.server.docent.close(30_000);
  expect(await get("/ready")).toMatchObject({ status: 503, body: { stopping: true } });
  await alice.send("POST", `/exchanges/${id}/stop`);
  await closing;
});
