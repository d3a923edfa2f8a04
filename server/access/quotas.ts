import { randomUUID } from "node:crypto";
import type { Quota } from "../../protocol/session";
import { Failure } from "../failure";
import type { Settings } from "../settings/settings";
import type { Lease } from "../store/leases";
import type { Store } from "../store/store";
import { transaction } from "../store/transaction";
import type { Tier } from "./tiers";

const DAY = 86_400_000;
/** What an answer is taken to use until its real use is known. */
const RESERVED_TOKENS = 4000;

/** What a member is paying for. */
export interface Purchase {
  id?: string;
  /** It is paid for once, however often it has to be answered. */
  isOnce?: boolean;
  /** Without it, a process that was frozen could take the charge back from its successor. */
  lease?: Lease;
}

export interface Charge {
  id: string;
  /** Left out to act on the charge whoever made it. */
  ticket?: string;
}

/** Members' weekly questions and tokens. Weeks start on Monday at 00:00 UTC. */
export class Quotas {
  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
    private readonly now: () => number = () => Date.now(),
  ) {}

  async balance(memberId: number, tier: Tier): Promise<Quota> {
    const { week, resetsAt } = this.#thisWeek();
    const { unit, limit } = this.#limitOf(tier);
    const row = await this.store.db
      .selectFrom("quota_use")
      .select(unit)
      .where("member_id", "=", memberId)
      .where("week", "=", week)
      .executeTakeFirst();
    return {
      unit,
      limit,
      left: Math.max(0, limit - (row?.[unit] ?? 0)),
      resetsAt: resetsAt.toISOString(),
    };
  }

  /**
   * Sets aside one answer, or fails with `quota_spent`. Follow it with `settle` or `refund`. What a
   * killed process set aside for the same purchase is taken over.
   */
  async reserve(memberId: number, tier: Tier, purchase: Purchase = {}): Promise<Charge> {
    const { id = randomUUID(), isOnce = false, lease } = purchase;
    const { week, resetsAt } = this.#thisWeek();
    const { unit, limit } = this.#limitOf(tier);
    const spent = (): Failure => new Failure("quota_spent", { retryAt: resetsAt });
    const ticket = randomUUID();
    await transaction(this.store, `charge ${id}`, async (db) => {
      await lease?.confirm(db);
      const earlier = await db
        .updateTable("charges")
        .set({ ticket })
        .where("id", "=", id)
        .where("member_id", "=", memberId)
        .$if(!isOnce, (query) => query.where("settled", "=", 0))
        .executeTakeFirst();
      if (earlier.numUpdatedRows > 0) return;
      if (limit === 0) throw spent();
      await db
        .insertInto("quota_use")
        .values({ member_id: memberId, week, questions: 1, tokens: RESERVED_TOKENS })
        .onConflict((conflict) =>
          conflict
            .columns(["member_id", "week"])
            .doUpdateSet((eb) => ({
              questions: eb("quota_use.questions", "+", 1),
              tokens: eb("quota_use.tokens", "+", RESERVED_TOKENS),
            }))
            .where(`quota_use.${unit}`, "<", limit),
        )
        .returning("questions")
        .executeTakeFirstOrThrow(spent);
      const row = { ticket, member_id: memberId, week, tokens: RESERVED_TOKENS, settled: 0 };
      await db
        .insertInto("charges")
        .values({ id, ...row })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(row))
        .execute();
    });
    return { id, ticket };
  }

  settle(charge: Charge, tokens: number): Promise<void> {
    return this.#correct(charge, { questions: 1, tokens }, (db) =>
      db.updateTable("charges").set({ tokens, settled: 1 }).where("id", "=", charge.id).execute(),
    );
  }

  refund(charge: Charge): Promise<void> {
    return this.#correct(charge, { questions: 0, tokens: 0 }, (db) =>
      db.deleteFrom("charges").where("id", "=", charge.id).execute(),
    );
  }

  /** The same quotas, as part of a transaction. */
  within(db: Store["db"]): Quotas {
    return new Quotas({ ...this.store, db }, this.settings, this.now);
  }

  async reset(memberId: number): Promise<void> {
    for (const table of ["charges", "quota_use"] as const) {
      await this.store.db.deleteFrom(table).where("member_id", "=", memberId).execute();
    }
  }

  /** Does nothing for a charge that has been refunded or taken over. */
  #correct(
    { id, ticket }: Charge,
    used: { questions: number; tokens: number },
    record: (db: Store["db"]) => Promise<unknown>,
  ): Promise<void> {
    return transaction(this.store, `charge ${id}`, async (db) => {
      const row = await db
        .selectFrom("charges")
        .selectAll()
        .where("id", "=", id)
        .executeTakeFirst();
      if (!row || (ticket && ticket !== row.ticket)) return;
      await record(db);
      await db
        .updateTable("quota_use")
        .set((eb) => ({
          questions: eb("questions", "+", used.questions - 1),
          tokens: eb("tokens", "+", used.tokens - row.tokens),
        }))
        .where("member_id", "=", row.member_id)
        .where("week", "=", row.week)
        .execute();
    });
  }

  #limitOf(tier: Tier): Pick<Quota, "unit" | "limit"> {
    const { unit, [tier]: quota } = this.settings.current.access;
    return { unit, limit: unit === "tokens" ? quota.weeklyTokens : quota.weeklyQuestions };
  }

  #thisWeek(): { week: string; resetsAt: Date } {
    const now = this.now();
    const daysSinceMonday = (new Date(now).getUTCDay() + 6) % 7;
    const start = (Math.floor(now / DAY) - daysSinceMonday) * DAY;
    return {
      week: new Date(start).toISOString().slice(0, 10),
      resetsAt: new Date(start + 7 * DAY),
    };
  }
}
