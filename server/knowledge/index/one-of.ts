import { type RawBuilder, sql } from "kysely";

/**
 * The right side of `in`, as one parameter, so that lists of any length share a statement.
 * The migration gives PostgreSQL a `json_each` that reads a list of ids as SQLite's does.
 */
export function oneOf(ids: Iterable<number>): RawBuilder<number> {
  return sql<number>`(select value from json_each(${JSON.stringify([...ids])}))`;
}
