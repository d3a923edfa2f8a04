import type { Day } from "../../protocol/admin";
import type { Store } from "../store/store";

const DAY_MS = 86_400_000;

const dateOf = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The figures of the latest days. Cost is that of every paid call, not of answers alone. */
export async function readDays({ db }: Store, count: number, now = Date.now()): Promise<Day[]> {
  const first = Math.floor(now / DAY_MS) - count + 1;
  const totals = await db.selectFrom("answer_days").selectAll().where("day", ">=", first).execute();
  const spending = await db
    .selectFrom("spending")
    .selectAll()
    .where("period", ">=", dateOf(first))
    .execute();
  return Array.from({ length: count }, (_, offset) => {
    const date = dateOf(first + offset);
    const total = totals.find(({ day }) => day === first + offset);
    const spent = spending.find(({ period }) => period === date);
    const { questions = 0, up = 0, down = 0, timed = 0, wait_ms: waitMs = 0 } = total ?? {};
    const cost = {
      dollars: (spent?.micro_dollars ?? 0) / 1e6,
      tokens: spent?.unpriced_tokens ?? 0,
    };
    return { date, questions, up, down, timed, waitMs, ...cost };
  });
}
