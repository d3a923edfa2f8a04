import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { LEASE_MS } from "../../server/store/leases";
import { emptyBase } from "../server/knowledge/support";
import { engine, temporaryStorage } from "../support/database";
import { openForum } from "../support/forum";
import { flakyDatabase } from "./flaky-database";

async function serve(variables: object) {
  const forum = await openForum();
  const env = { ...variables, DISCOURSE_URL: forum.url, DOCENT_BOT_KEY: "key", DOCENT_PORT: "0" };
  const child = spawn(process.execPath, [resolve("dist/node/main.mjs"), "serve"], { env });
  const server = { child, closed: once(child, "close"), log: "" };
  child.stderr.on("data", (data) => (server.log += data));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await Promise.all([server.closed, forum.close()]);
  });
  return server;
}

test.each(["settings", "state"])(
  "a database that fails at its %s ends the start with one line",
  async (table) => {
    const storage = await temporaryStorage();
    const { store } = await emptyBase(storage);
    await store.db.schema.dropTable(table).execute();
    const server = await serve(storage);
    expect(await server.closed).toEqual([1, null]);
    expect(server.log).toMatch(new RegExp(`^Cannot start with .*: .*${table}.*\\n$`));
  },
);

test.runIf(engine === "postgres")("a shutdown that the database holds up says so", async () => {
  const storage = await temporaryStorage();
  const { store } = await emptyBase(storage);
  const database = await flakyDatabase(storage);
  onTestFinished(() => database.close());
  const server = await serve(database.variables);
  // A server that holds no lease needs nothing of the database to end. Renewal shows that it does.
  const leases = store.db.selectFrom("leases").select("until");
  const first = await vi.waitUntil(() => leases.executeTakeFirst(), 20_000);
  const renewed = leases.where("until", ">", first.until + LEASE_MS / 8);
  await vi.waitUntil(async () => (await renewed.execute()).length > 1, 20_000);
  void database.stall(server.closed);
  server.child.kill("SIGTERM");
  expect(await server.closed).toEqual([1, null]);
  expect(server.log).toContain("Shutting down took more than 28 seconds");
});
