import type { PeriodStatus } from "../models/meter";
import type { Alert } from "./staff-alerts";

const NEARLY = 0.8;

/** One alert for each day or month that has used most of a cap. */
export function capAlerts(periods: PeriodStatus[]): Alert[] {
  return periods.flatMap(({ period, name, spent, cap }) => {
    const share = Math.max(
      ...(["dollars", "tokens"] as const).map((unit) => (cap[unit] ? spent[unit] / cap[unit] : 0)),
    );
    const values = { period: name, percent: Math.floor(share * 100) };
    return share < NEARLY
      ? []
      : [{ kind: "near_cap", subject: `${period} ${name}`, values, quietMs: 40 * 86_400_000 }];
  });
}
