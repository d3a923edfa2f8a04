import type { DateTime } from "luxon";
import { z } from "zod";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";

const text = z.string().max(64).optional();
const FORMAT = "cccc, yyyy-MM-dd HH:mm:ss 'UTC'ZZ (z)";

function valid(time: DateTime): DateTime {
  if (time.isValid) return time;
  throw new Error(time.invalidExplanation ?? "That date is out of range.");
}

export const calculateDate = ({ now = Date.now }: ToolServices): Tool =>
  defineTool({
    name: "calculate_date",
    description: "The current time, a weekday, a date after a period, or the time between dates.",
    examples: ["What day is it in 90 days?"],
    schema: z.object({
      date: text.describe("ISO 8601; leave out for now"),
      zone: text.describe("Such as Asia/Tokyo; UTC by default"),
      add: text.describe("ISO duration, such as P90D or -P1Y2M"),
      until: text.describe("A second date"),
    }),
    trusted: true,
    async handler({ date, zone, add, until }) {
      const { DateTime, Duration } = await import("luxon");
      const options = { zone: zone || "UTC", locale: "en" };
      const present = valid(DateTime.fromMillis(now(), options));
      const read = (iso: string | undefined): DateTime =>
        iso && iso !== "now" ? valid(DateTime.fromISO(iso.replace(" ", "T"), options)) : present;
      const period = Duration.fromISO(add || "P0D");
      if (!period.isValid) throw new Error("Write add as an ISO duration, such as P90D or PT2H.");
      const time = valid(read(date).plus(period));
      if (!until) return time.toFormat(FORMAT);
      // From now until a bare date, people count days of the calendar.
      const start = !date && until.length === 10 ? time.startOf("day") : time;
      const end = read(until);
      const days = Number(end.diff(start, "days").days.toFixed(4));
      const parts = end.diff(start, ["years", "months", "days", "hours", "minutes", "seconds"]);
      const spelled = parts.removeZeros().toHuman({ maximumFractionDigits: 0 }) || "no time";
      return `From ${start.toFormat(FORMAT)} to ${end.toFormat(FORMAT)}: ${days} days (${spelled})`;
    },
  });
