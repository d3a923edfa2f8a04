import { type Kysely, type SelectQueryBuilder, sql } from "kysely";
import type { AnswerFilter } from "../../protocol/admin";
import type { Tables } from "../store/store";

/** Written out, not bound, so that each matches its partial index. */
const CONDITIONS: Record<AnswerFilter, string> = {
  all: "surface not in ('preview', 'trial')",
  up: "rating = 1",
  down: "rating = -1",
  failed: "status = 'failed'",
  unanswered: "found = 0 and status in ('done', 'silent') and surface not in ('preview', 'trial')",
};

export const CURSOR = /^(\d+) (.+)$/;

export const isoTime = (at: number): string => new Date(at).toISOString();

/** Where the page after these rows starts, unless they did not fill theirs. */
export function cursorAfter(rows: { at: number; id: string }[], size: number): string | undefined {
  const last = rows[size - 1];
  return last && `${last.at} ${last.id}`;
}

/** Newest first, from a cursor on, so that the last page costs no more than the first. */
export function answersBefore(
  db: Kysely<Tables>,
  filter: AnswerFilter,
  before = "",
): SelectQueryBuilder<Tables, "answers", object> {
  const query = db
    .selectFrom("answers")
    .where(sql.raw<boolean>(CONDITIONS[filter]))
    .orderBy("at", "desc")
    .orderBy("id", "desc");
  const [, at, id] = CURSOR.exec(before) ?? [];
  if (!id) return query;
  return query
    .where("at", "<=", Number(at))
    .where((eb) => eb("at", "<", Number(at)).or("id", "<", id));
}
