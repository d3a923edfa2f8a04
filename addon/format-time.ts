/** The time of day for a moment that falls on today, and the date as well for any other. */
export function formatTime(iso: string, locale: string): string {
  const moment = new Date(iso);
  const isToday = moment.toDateString() === new Date().toDateString();
  const text = moment.toLocaleString(locale.replace("_", "-"), {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: "short",
  });
  // Isolated, as a right-to-left date may stand in an English sentence.
  return `\u2068${text}\u2069`;
}
