import type { Quota } from "../../protocol/session";
import { Failure } from "../failure";
import type { Settings } from "../settings/settings";
import type { Store } from "../store/store";
import type { Tier } from "./tiers";

const DAY = 86_400_000;
/** What an answer is taken to use until its real use is known. */
const RESERVED_TOKENS = 4000;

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

  /** Sets aside one answer, or fails with `quota_spent`. Follow it with `settle` or `refund`. */
  async reserve(memberId: number, tier: Tier): Promise<void> {
    const { week, resetsAt } = this.#thisWeek();
    const { unit, limit } = this.#limitOf(tier);
    const spent = (): Failure => new Failure("quota_spent", { retryAt: resetsAt });
    if (limit === 0) throw spent();
    await this.store.db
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
  }

  settle(memberId: number, tokens: number): Promise<void> {
    return this.#correct(memberId, 0, tokens - RESERVED_TOKENS);
  }

  refund(memberId: number, { isSettled = false } = {}): Promise<void> {
    return this.#correct(memberId, -1, isSettled ? 0 : -RESERVED_TOKENS);
  }

  async reset(memberId: number): Promise<void> {
    await this.store.db.deleteFrom("quota_use").where("member_id", "=", memberId).execute();
  }

  async #correct(memberId: number, questions: number, tokens: number): Promise<void> {
    await this.store.db
      .updateTable("quota_use")
      .set((eb) => ({
        questions: eb("questions", "+", questions),
        tokens: eb("tokens", "+", tokens),
      }))
      .where("member_id", "=", memberId)
      .where("week", "=", this.#thisWeek().week)
      .where("questions", ">", 0)
      .execute();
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
