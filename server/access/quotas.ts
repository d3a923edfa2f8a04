import { Failure } from "../failure";
import type { Store } from "../store/store";

const DAY = 86_400_000;

/** Members' weekly questions. Weeks start on Monday at 00:00 UTC. */
export class Quotas {
  constructor(
    private readonly store: Store,
    private readonly now: () => number = () => Date.now(),
  ) {}

  async balance(
    memberId: number,
    weeklyQuestions: number,
  ): Promise<{ left: number; resetsAt: Date }> {
    const { week, resetsAt } = this.#thisWeek();
    const row = await this.store.db
      .selectFrom("quota_use")
      .select("questions")
      .where("member_id", "=", memberId)
      .where("week", "=", week)
      .executeTakeFirst();
    return { left: Math.max(0, weeklyQuestions - (row?.questions ?? 0)), resetsAt };
  }

  /** Takes one of the member's questions, or fails with `quota_spent`. */
  async reserve(memberId: number, weeklyQuestions: number): Promise<void> {
    const { week, resetsAt } = this.#thisWeek();
    const spent = (): Failure => new Failure("quota_spent", { retryAt: resetsAt });
    if (weeklyQuestions === 0) throw spent();
    await this.store.db
      .insertInto("quota_use")
      .values({ member_id: memberId, week, questions: 1 })
      .onConflict((conflict) =>
        conflict
          .columns(["member_id", "week"])
          .doUpdateSet((eb) => ({ questions: eb("quota_use.questions", "+", 1) }))
          .where("quota_use.questions", "<", weeklyQuestions),
      )
      .returning("questions")
      .executeTakeFirstOrThrow(spent);
  }

  async refund(memberId: number): Promise<void> {
    await this.store.db
      .updateTable("quota_use")
      .set((eb) => ({ questions: eb("questions", "-", 1) }))
      .where("member_id", "=", memberId)
      .where("week", "=", this.#thisWeek().week)
      .where("questions", ">", 0)
      .execute();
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
