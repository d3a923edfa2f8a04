import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { Peers } from "../../../server/store/peers";
import { connect } from "../../../server/store/store";
import { engine, temporaryStorage } from "../../support/database";
import { emptyBase } from "../knowledge/support";

async function twoProcesses() {
  const storage = await temporaryStorage();
  return [await emptyBase(storage), await emptyBase(storage)] as const;
}

test("a lease has one holder, and a stalled holder can no longer write", async () => {
  const [a, b] = await twoProcesses();
  const stalled = (await a.leases.take("work"))!;
  expect([await a.leases.take("work"), await b.leases.take("work")]).toEqual([
    undefined,
    undefined,
  ]);

  await a.store.db.updateTable("leases").set({ until: 0 }).execute();
  const taken = (await b.leases.take("work"))!;
  await b.quotas.reserve(1, "low", { lease: taken });
  await expect(a.quotas.reserve(1, "low", { lease: stalled })).rejects.toThrow("restarted");
  await stalled.release();
  expect((await a.quotas.balance(1, "low")).left).toBe(49);
  expect((await a.leases.find("work"))?.holder).toBe(b.leases.holder);
});

test("a purchase that is taken over is paid once, and only its new owner can refund it", async () => {
  const [a, b] = await twoProcesses();
  const left = async () => (await a.quotas.balance(1, "low")).left;
  const stale = await a.quotas.reserve(1, "low", { id: "post:1", isOnce: true });
  await a.quotas.settle(stale, 10);
  const charge = await b.quotas.reserve(1, "low", { id: "post:1", isOnce: true });
  await a.quotas.refund(stale);
  expect(await left()).toBe(49);
  await b.quotas.refund(charge);
  await b.quotas.refund(charge);
  expect(await left()).toBe(50);
});

test.runIf(engine === "postgres")(
  "messages arrive whole and in order, also after a cut",
  async () => {
    const [sender, receiver] = await Promise.all(
      (await twoProcesses()).map(async ({ store, log, leases }) => {
        const peers = new Peers(leases.holder, store, log);
        const received: string[] = [];
        const channel = peers.channel<string>("test", (text) => received.push(text));
        onTestFinished(() => peers.close());
        await peers.connect();
        return { store, channel, received };
      }),
    );
    const texts = ["same", "same", "字".repeat(30_000), randomBytes(20_000).toString("hex"), "\0"];
    for (const text of texts) sender!.channel.send(text);
    await vi.waitFor(() => expect(receiver!.received).toEqual(texts), 10_000);

    await sql`notify "docent all"`.execute(sender!.store.db);
    await sql`select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()`.execute(sender!.store.db);
    await vi.waitFor(() => {
      sender!.channel.send("again");
      expect(receiver!.received).toContain("again");
    }, 10_000);
    expect(sender!.received).toEqual([]);
  },
);

test.runIf(engine === "postgres")("a connection that falls silent is replaced", async () => {
  const { db } = connect((await temporaryStorage()).DATABASE_URL!, 2000);
  onTestFinished(() => db.destroy());
  await expect(sql`select pg_sleep(30)`.execute(db)).rejects.toThrow("terminated");
  expect((await sql`select 1 as one`.execute(db)).rows).toEqual([{ one: 1 }]);
});
