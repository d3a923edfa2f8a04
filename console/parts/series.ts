import type { Day } from "../../protocol/admin";
import { compact, count, dollars, duration, percent, t } from "../texts";
import type { Series } from "./chart.gts";

/** Questions, cost, speed and ratings. */
export function seriesOf(days: Day[]): Series[] {
  const total = (name: Exclude<keyof Day, "date">): number =>
    days.reduce((sum, day) => sum + day[name], 0);
  const rated = total("up") + total("down");
  const cost = (unit: "dollars" | "tokens", format: Series["format"]): Series => ({
    title: t(`overview.${unit}`),
    summary: format(total(unit)),
    valuesOf: (day) => [day[unit]],
    format,
  });
  // Models with no known price are counted in tokens.
  const costs = [
    ...(total("dollars") > 0 || total("tokens") === 0 ? [cost("dollars", dollars)] : []),
    ...(total("tokens") > 0 ? [cost("tokens", compact)] : []),
  ];
  return [
    {
      title: t("overview.questions"),
      summary: count(total("questions")),
      valuesOf: (day) => [day.questions],
      format: count,
    },
    ...costs,
    {
      title: t("overview.speed"),
      summary: duration(total("timed") ? total("waitMs") / total("timed") : null),
      valuesOf: (day) => [day.waitMs / (day.timed || 1)],
      format: duration,
    },
    {
      title: t("overview.ratings"),
      summary: rated ? percent(total("up") / rated) : "–",
      valuesOf: (day) => [day.up, day.down],
      format: count,
      legend: [t("ratings.up"), t("ratings.down")],
    },
  ];
}
