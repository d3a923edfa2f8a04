/** At a NUL, SQLite's driver cuts a text short and PostgreSQL refuses it. */
export const withoutNul = (value: unknown): unknown =>
  typeof value === "string" ? value.replaceAll("\0", "") : value;
