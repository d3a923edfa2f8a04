import { type Selectable, sql, type Updateable } from "kysely";
import type { Quotas } from "../access/quotas";
import type { Provenance } from "../agent/evidence";
import type { Lease } from "../store/leases";
import type { Store, Tables } from "../store/store";
import { messageKey, nameOf, type Place } from "./place";

export type Entry = Selectable<Tables["inbox"]>;

/** Only `answered` costs the member a question. An edit may yet bring an `ignored` one back. */
export type Outcome = "answered" | "done" | "ignored";

/** With a place's name after it, the lease of the process that is answering there. */
export const PLACE_LEASE = "reply:";

export interface Arrival {
  place: Place;
  messageId: number;
  postNumber?: number;
  authorId: number;
  stamp?: string;
  /** An edit that leaves a mention of the bot in the text. */
  edited: boolean;
}

type Changes = Updateable<Tables["inbox"]>;

async function change(db: Store["db"], key: string, changes: Changes, lease: Lease): Promise<void> {
  await lease.confirm(db);
  await db.updateTable("inbox").set(changes).where("key", "=", key).execute();
}

/** The messages that await a reply, and a record of those that have had one. */
export class Inbox {
  constructor(
    private readonly store: Store,
    private readonly quotas: Quotas,
  ) {}

  entry(key: string): Promise<Entry | undefined> {
    return this.store.db.selectFrom("inbox").selectAll().where("key", "=", key).executeTakeFirst();
  }

  /** A message is taken once, however often it is announced. */
  async add(arrival: Arrival, delayMs: number, state: Entry["state"] = "waiting"): Promise<void> {
    const { db } = this.store;
    const key = messageKey(arrival.place, arrival.messageId);
    const place = nameOf(arrival.place);
    const due_at = Date.now() + Math.round(delayMs);
    const added = await db
      .insertInto("inbox")
      .values({
        key,
        stamp: arrival.stamp ?? key,
        place,
        message_id: arrival.messageId,
        post_number: arrival.postNumber ?? null,
        author_id: arrival.authorId,
        state,
        edited: Number(arrival.edited),
        due_at,
        attempts: 0,
        created_at: Date.now(),
      })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst();
    if (added.numInsertedOrUpdatedRows) {
      if (delayMs > 0) await this.postpone(place, arrival.authorId, delayMs);
    } else if (state === "done") {
      await db.updateTable("inbox").set({ state }).where("key", "=", key).execute();
    } else if (arrival.edited) {
      await db
        .updateTable("inbox")
        .set({ state, edited: 1, due_at, created_at: Date.now() })
        .where("key", "=", key)
        .where("state", "=", "ignored")
        .execute();
    }
  }

  /** Starts the author's delay again, as they are still writing. */
  async postpone(place: string, authorId: number, delayMs: number): Promise<void> {
    await this.store.db
      .updateTable("inbox")
      .set({ due_at: Date.now() + Math.round(delayMs) })
      .where("place", "=", place)
      .where("author_id", "=", authorId)
      .where("state", "=", "waiting")
      .where("attempts", "=", 0)
      .execute();
  }

  /** All of the author's messages, so that they keep their order. */
  async holdBack(authorId: number, until: number): Promise<void> {
    await this.store.db
      .updateTable("inbox")
      .set({ due_at: until })
      .where("state", "=", "waiting")
      .where("due_at", "<", until)
      .where("author_id", "=", authorId)
      .execute();
  }

  /** Soonest first, leaving out places that are being answered. */
  waiting(limit: number): Promise<Pick<Entry, "key" | "place" | "due_at">[]> {
    const { db } = this.store;
    const busy = db
      .selectFrom("leases")
      .select("name")
      .where("name", "like", `${PLACE_LEASE}%`)
      .where("until", ">", Date.now());
    return db
      .selectFrom("inbox")
      .select(["key", "place", "due_at"])
      .where("state", "=", "waiting")
      .where(sql<string>`${sql.lit(PLACE_LEASE)} || place`, "not in", busy)
      .orderBy("due_at")
      .orderBy("message_id")
      .limit(limit)
      .execute();
  }

  update(key: string, changes: Changes, lease: Lease): Promise<void> {
    return this.store.db.transaction().execute((db) => change(db, key, changes, lease));
  }

  /** The one place where a message's charge is refunded, whichever try or process made it. */
  finish(key: string, outcome: Outcome, lease: Lease): Promise<void> {
    const state = outcome === "ignored" ? outcome : "done";
    return this.store.db.transaction().execute(async (db) => {
      await change(db, key, { state, outgoing: null, due_at: Date.now() }, lease);
      if (outcome !== "answered") await this.quotas.within(db).refund({ id: key });
    });
  }

  /** Whether a reply on record may have been posted in one of the places since then. */
  async hasRepliedSince(places: string[], at: number): Promise<boolean> {
    const row = await this.store.db
      .selectFrom("inbox")
      .select("key")
      .where("place", "in", places)
      .where("origins", "is not", null)
      .where((eb) => eb("state", "=", "waiting").or("due_at", ">", at))
      .limit(1)
      .executeTakeFirst();
    return row !== undefined;
  }

  /** Everything that the bot's replies in a place have drawn on. */
  async provenanceIn(place: string): Promise<Provenance[]> {
    const query = this.store.db.selectFrom("inbox").select("origins").where("place", "=", place);
    const rows = await query.execute();
    return rows.flatMap(({ origins }) => JSON.parse(origins ?? "[]") as Provenance[]);
  }
}
