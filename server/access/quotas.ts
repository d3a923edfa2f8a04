import { Failure } from "../failure";
import type { Store } from "../store/store";

const DAY = 86_400_000;

/** Weeks start on Monday at 00:00 UTC. */
function weekStart(now: number): number {
  const daysSinceMonday = (new Date(now).getUTCDay() + 6) % 7;
  return (Math.floor(now / DAY) - daysSinceMonday) * DAY;
}

export class Quotas {
  constructor(
    private readonly store: Store,
    private readonly now: () => number = Date.now,
  ) {}

  /** Takes one of the member's questions for the week, and returns the way to give it back. */
  async reserve(memberId: number, weeklyQuestions: number): Promise<() => Promise<void>> {
    const { db } = this.store;
    const start = weekStart(this.now());
    const week = new Date(start).toISOString().slice(0, 10);
    await db
      .insertInto("quota_use")
      .values({ member_id: memberId, week, questions: 0 })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    const row = db
      .updateTable("quota_use")
      .where("member_id", "=", memberId)
      .where("week", "=", week);
    const taken = await row
      .set((eb) => ({ questions: eb("questions", "+", 1) }))
      .where("questions", "<", weeklyQuestions)
      .executeTakeFirst();
    if (!taken.numUpdatedRows) {
      throw new Failure("quota_spent", { retryAt: new Date(start + 7 * DAY) });
    }
    return async () => {
      await row.set((eb) => ({ questions: eb("questions", "-", 1) })).execute();
    };
  }
}
