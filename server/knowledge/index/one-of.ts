import { type RawBuilder, sql } from "kysely";

/** The right side of `in`, as one parameter, so that lists of any length share a statement. */
export function oneOf(ids: Iterable<number>): RawBuilder<number> {
  return sql<number>`(select value from json_each(${JSON.stringify([...ids])}))`;
}
