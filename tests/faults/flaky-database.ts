import { once } from "node:events";
import { type AddressInfo, connect as connectTo, createServer, type Socket } from "node:net";
import { sql } from "kysely";
import { vi } from "vitest";
import { connect, sqliteFileIn, type Store, type StorePlace } from "../../server/store/store";

export interface FlakyDatabase {
  variables: StorePlace;
  stall(until: Promise<unknown>): Promise<void>;
  fail(until: Promise<unknown>): Promise<void>;
  close(): Promise<void>;
}

/** PostgreSQL behind a relay that can freeze or cut its connections. */
async function flakyPostgres(place: StorePlace): Promise<FlakyDatabase> {
  const url = new URL(place.DATABASE_URL!);
  const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
  const sockets = new Set<Socket>();
  let [stalled, failures] = [Promise.resolve<unknown>(undefined), 0];
  const server = createServer({ noDelay: true }, (near) => {
    if (failures > 0) return void near.destroy();
    const far = connectTo(target);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(from);
      from.on("data", (bytes) => (stalled = stalled.then(() => to.write(bytes))));
      from.on("error", () => undefined);
      from.on("close", () => sockets.delete(from) && (stalled = stalled.then(() => to.destroy())));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    variables: { ...place, DATABASE_URL: url.href },
    stall: async (until) => void (await (stalled = stalled.then(() => until))),
    async fail(until) {
      failures++;
      cut();
      await until;
      failures--;
    },
    async close() {
      cut();
      await once(server.close(), "close");
    },
  };
}

/** SQLite with another writer in the way, or with tables that refuse every write. */
async function flakySqlite(variables: StorePlace): Promise<FlakyDatabase> {
  const { db } = connect(sqliteFileIn(variables.DOCENT_DATA));
  // A frozen server may hold the lock, and a blocking wait here would keep it from being thawed.
  await sql`pragma busy_timeout = 0`.execute(db);
  const whenFree = (work: (all: Store["db"]) => Promise<unknown>) =>
    vi.waitFor(() => db.transaction().execute(work), { timeout: 120_000, interval: 5 });
  let queue = Promise.resolve<unknown>(undefined);
  const inTurn = async (work: () => Promise<unknown>) => void (await (queue = queue.then(work)));
  const refusals = ["inbox", "leases", "charges", "exchanges", "spending", "answers"].flatMap(
    (table) => ["insert", "update", "delete"].map((event) => [table, event]),
  );
  const run = (statements: string[]) =>
    whenFree(async (all) => {
      for (const statement of statements) await sql.raw(statement).execute(all);
    });
  return {
    variables,
    stall: (until) => inTurn(() => whenFree(() => until)),
    fail: (until) =>
      inTurn(async () => {
        await run(
          refusals.map(
            ([table, event]) => `create trigger refuse_${table}_${event} before ${event} on ${table}
              begin select raise(fail, 'disk I/O error'); end`,
          ),
        );
        await until;
        await run(refusals.map(([table, event]) => `drop trigger refuse_${table}_${event}`));
      }),
    close: () => db.destroy(),
  };
}

export const flakyDatabase = (place: StorePlace) =>
  place.DATABASE_URL ? flakyPostgres(place) : flakySqlite(place);
