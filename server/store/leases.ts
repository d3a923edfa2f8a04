import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Selectable, SelectQueryBuilder } from "kysely";
import { following } from "../deadline";
import { Failure } from "../failure";
import type { Log } from "../log";
import type { Store, Tables } from "./store";
import { transaction } from "./transaction";

export type LeaseRow = Selectable<Tables["leases"]>;

export interface Lease {
  name: string;
  /** Aborts when another process turns out to have taken the lease. */
  signal: AbortSignal;
  /** Throws unless the lease is still ours. In a transaction, it then stays ours to the end. */
  confirm(db: Store["db"]): Promise<void>;
  /** Never rejects: a lease that cannot be given back lapses. */
  release(): Promise<void>;
}

/** Leases that limit one another. `admit` sees the others, and throws to refuse. */
export interface Family {
  name: string;
  note: string;
  admit(others: LeaseRow[]): void;
}

export const LEASE_MS = 10_000;
const RETRY_MS = 100;
const RENEWED_AT_ONCE = 100;

/** Gives a piece of work to one process at a time. A killed holder's leases lapse. */
export class Leases {
  /** Names this process. */
  readonly holder = randomUUID();
  readonly #held = new Map<string, AbortController>();
  readonly #timer = setInterval(() => this.#renewSoon(), LEASE_MS / 4).unref();
  #renewing?: Promise<void>;

  constructor(
    private readonly store: Store,
    private readonly log: Log,
  ) {}

  /** Undefined when it is taken, by this process or another. */
  async take(name: string, family?: Family): Promise<Lease | undefined> {
    const isTaken = await transaction(this.store, family?.name ?? name, async (db) => {
      if (family) {
        const others = this.#live(db).where("family", "=", family.name).where("name", "<>", name);
        family.admit(await others.execute());
      }
      return !this.#held.has(name) && (await this.#insert(db, name, family));
    });
    if (!isTaken) return undefined;
    const lost = new AbortController();
    this.#held.set(name, lost);
    return {
      name,
      signal: lost.signal,
      confirm: async (db) => {
        await this.#renew(db, [[name, lost]]);
        lost.signal.throwIfAborted();
      },
      release: () => this.#release(name),
    };
  }

  /** Waits for the lease, and holds it while the work runs. */
  async exclusively<T>(
    name: string,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    let lease: Lease | undefined;
    while (!(lease = await this.take(name))) await sleep(RETRY_MS, undefined, { signal });
    try {
      return await following([signal, lease.signal], (own) => work(own.signal));
    } finally {
      await lease.release();
    }
  }

  /** Takes the lease if it is free, and keeps it until the process ends. */
  async leads(name: string): Promise<boolean> {
    if (this.#held.get(name)?.signal.aborted) this.#held.delete(name);
    return this.#held.has(name) || (await this.take(name)) !== undefined;
  }

  find(name: string): Promise<LeaseRow | undefined> {
    return this.#live(this.store.db).where("name", "=", name).executeTakeFirst();
  }

  family(name: string): Promise<LeaseRow[]> {
    return this.#live(this.store.db).where("family", "=", name).execute();
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#renewing;
    for (const name of this.#held.keys()) await this.#release(name);
  }

  #live(db: Store["db"]): SelectQueryBuilder<Tables, "leases", LeaseRow> {
    return db.selectFrom("leases").selectAll().where("until", ">", Date.now());
  }

  async #insert(db: Store["db"], name: string, family?: Family): Promise<boolean> {
    const terms = {
      holder: this.holder,
      until: Date.now() + LEASE_MS,
      family: family?.name ?? null,
      note: family?.note ?? null,
    };
    const row = await db
      .insertInto("leases")
      .values({ name, ...terms })
      .onConflict((conflict) =>
        conflict.column("name").doUpdateSet(terms).where("leases.until", "<=", Date.now()),
      )
      .returning("name")
      .executeTakeFirst();
    return row !== undefined;
  }

  #renewSoon(): void {
    if (this.#held.size === 0) return;
    this.#renewing ??= this.#renewAll()
      .catch((err: unknown) => this.log.warn({ err }, "The leases could not be renewed"))
      .finally(() => (this.#renewing = undefined));
  }

  /** A few at a time, since SQLite holds up the streams while it works. */
  async #renewAll(): Promise<void> {
    const held = [...this.#held];
    for (let from = 0; from < held.length; from += RENEWED_AT_ONCE) {
      if (from > 0) await nextTurn();
      await this.#renew(this.store.db, held.slice(from, from + RENEWED_AT_ONCE));
    }
  }

  /** One that has lapsed is still ours if nobody has taken it. */
  async #renew(db: Store["db"], held: [string, AbortController][]): Promise<void> {
    const rows = await db
      .updateTable("leases")
      .set({ until: Date.now() + LEASE_MS })
      .where("holder", "=", this.holder)
      .where(
        "name",
        "in",
        held.map(([name]) => name),
      )
      .returning("name")
      .execute();
    const kept = new Set(rows.map(({ name }) => name));
    for (const [name, lost] of held) if (!kept.has(name)) lost.abort(new Failure("interrupted"));
  }

  async #release(name: string): Promise<void> {
    this.#held.delete(name);
    await this.store.db
      .deleteFrom("leases")
      .where("name", "=", name)
      .where("holder", "=", this.holder)
      .execute()
      .catch((err: unknown) => this.log.warn({ err }, "A lease could not be given back"));
  }
}
