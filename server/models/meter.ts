import type { Kysely } from "kysely";
import { Failure } from "../failure";
import type { Log } from "../log";
import type { Settings } from "../settings/settings";
import type { Store, Tables } from "../store/store";
import { type Price, PRICES } from "./prices";

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface PaidCall {
  model: string;
  /** Such as `answer`, `title` or `index`. */
  purpose: string;
  answerId?: string;
  /** The most that the call can use. */
  limit: Usage;
  /** Background work stops at half of each cap, so that it never locks members out. */
  background?: boolean;
}

/** Call it once, with what was really used. It never rejects: the reservation then stays counted. */
export type Settle = (used: Usage) => Promise<void>;

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0 };

interface Cost {
  microDollars: number;
  unpricedTokens: number;
}

export interface PeriodStatus {
  period: "month" | "day";
  name: string;
  endsAt: number;
  spent: { dollars: number; tokens: number };
  /** Tokens count only for models with no known price. */
  cap: { dollars: number; tokens: number };
}

/** The one place where paid calls are counted against the site's daily and monthly caps. */
export class Meter {
  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
    private readonly log: Log,
    private readonly now: () => number = () => Date.now(),
  ) {}

  priceOf(model: string): Price | undefined {
    const tables: Record<string, Price>[] = [this.settings.current.budget.prices, PRICES];
    const listed = (name: string): Price | undefined =>
      tables.find((table) => Object.hasOwn(table, name))?.[name];
    // Routers put the vendor in front of the name.
    return listed(model) ?? listed(model.replace(/^.*\//, ""));
  }

  async status(): Promise<PeriodStatus[]> {
    const periods = this.#periodsAt(new Date(this.now()));
    const names = periods.map(({ name }) => name);
    const rows = await this.store.db
      .selectFrom("spending")
      .selectAll()
      .where("period", "in", names)
      .execute();
    return periods.map((period) => {
      const row = rows.find((it) => it.period === period.name);
      return {
        ...period,
        spent: { dollars: (row?.micro_dollars ?? 0) / 1e6, tokens: row?.unpriced_tokens ?? 0 },
      };
    });
  }

  /** Sets aside the call's worst case, or fails with `budget_spent`. */
  async reserve(call: PaidCall): Promise<Settle> {
    const at = this.now();
    const price = this.priceOf(call.model);
    const reserved = costOf(call.limit, price);
    const periods = this.#periodsAt(new Date(at));
    const share = call.background ? 0.5 : 1;
    await this.store.db.transaction().execute(async (db) => {
      const totals = await add(db, periods, reserved);
      for (const { name, cap, endsAt } of periods) {
        const total = totals.find(({ period }) => period === name)!;
        const over =
          (reserved.microDollars > 0 && total.microDollars > cap.dollars * 1e6 * share) ||
          (reserved.unpricedTokens > 0 && total.unpricedTokens > cap.tokens * share);
        if (over) throw new Failure("budget_spent", { retryAt: new Date(endsAt) });
      }
    });
    const record: Settle = (used) =>
      this.store.db.transaction().execute(async (db) => {
        const cost = costOf(used, price);
        const correction = {
          microDollars: cost.microDollars - reserved.microDollars,
          unpricedTokens: cost.unpricedTokens - reserved.unpricedTokens,
        };
        await add(db, periods, correction);
        await db
          .insertInto("model_calls")
          .values({
            at,
            purpose: call.purpose,
            model: call.model,
            answer_id: call.answerId ?? null,
            input_tokens: used.inputTokens,
            output_tokens: used.outputTokens,
            micro_dollars: price ? cost.microDollars : null,
          })
          .execute();
      });
    return (used) =>
      record(used).catch((err: unknown) => {
        this.log.error({ err, answerId: call.answerId }, "A call's cost could not be recorded");
      });
  }

  /** The month comes first: when both caps are spent, its end is the true time to retry. */
  #periodsAt(date: Date): Omit<PeriodStatus, "spent">[] {
    const { budget } = this.settings.current;
    const [year, month] = [date.getUTCFullYear(), date.getUTCMonth()];
    return [
      {
        name: date.toISOString().slice(0, 7),
        period: "month",
        cap: { dollars: budget.monthlyDollars, tokens: budget.monthlyTokens },
        endsAt: Date.UTC(year, month + 1),
      },
      {
        name: date.toISOString().slice(0, 10),
        period: "day",
        cap: { dollars: budget.dailyDollars, tokens: budget.dailyTokens },
        endsAt: Date.UTC(year, month, date.getUTCDate() + 1),
      },
    ];
  }
}

function costOf({ inputTokens, outputTokens }: Usage, price: Price | undefined): Cost {
  if (!price) return { microDollars: 0, unpricedTokens: inputTokens + outputTokens };
  const microDollars = Math.ceil(inputTokens * price.input + outputTokens * price.output);
  return { microDollars, unpricedTokens: 0 };
}

function add(
  db: Kysely<Tables>,
  periods: { name: string }[],
  cost: Cost,
): Promise<(Cost & { period: string })[]> {
  const amounts = { micro_dollars: cost.microDollars, unpriced_tokens: cost.unpricedTokens };
  return db
    .insertInto("spending")
    .values(periods.map(({ name }) => ({ period: name, ...amounts })))
    .onConflict((conflict) =>
      conflict.column("period").doUpdateSet((eb) => ({
        micro_dollars: eb("spending.micro_dollars", "+", cost.microDollars),
        unpriced_tokens: eb("spending.unpriced_tokens", "+", cost.unpricedTokens),
      })),
    )
    .returning(["period", "micro_dollars as microDollars", "unpriced_tokens as unpricedTokens"])
    .execute();
}
