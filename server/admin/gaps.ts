import { type RawBuilder, sql } from "kysely";
import type { Gap } from "../../protocol/admin";
import type { Engine, Store } from "../store/store";
import { answersBefore, isoTime } from "./answer-query";
import { groupBySubject } from "./subjects";

const LATEST_QUESTIONS = 1000;
const MOST_GAPS = 100;
const MOST_OTHERS = 5;

const STEPS: Record<Engine, RawBuilder<unknown>> = {
  sqlite: sql`json_each(trace, '$.steps')`,
  // PostgreSQL's JSON refuses a NUL or half a surrogate pair, and JSON.stringify writes both.
  postgres: sql`json_array_elements(regexp_replace(trace, ${String.raw`\\u(0000|d[89a-f]..)`}, ${String.raw`\\ufffd`}, 'g')::json -> 'steps')`,
};

/** On the forum, what was searched for lacks the mention and the category's hidden prompt. */
const searchedFor = (engine: Engine): RawBuilder<string> => sql<string>`substr(coalesce(
  case when surface <> 'panel' then (
    select step.value ->> 'input' from traces, ${STEPS[engine]} as step
    where answer_id = answers.id and step.value ->> 'kind' = 'search' limit 1
  ) end,
  question
), 1, 300)`;

/** The subjects of the latest questions for which the search found nothing, commonest first. */
export async function findGaps({ db, engine }: Store): Promise<Gap[]> {
  const rows = await answersBefore(db, "unanswered")
    .select(["id", "at", searchedFor(engine).as("question")])
    .select((eb) =>
      eb
        .selectFrom("corrections")
        .select("corrections.at")
        .whereRef("answer_id", "=", "answers.id")
        .as("correctedAt"),
    )
    .where("question", "is not", null)
    .limit(LATEST_QUESTIONS)
    .execute();

  const gaps = groupBySubject(rows).flatMap((group): Gap[] => {
    const [first, ...rest] = group;
    const lastAt = Math.max(...group.map(({ at }) => at));
    // A subject that an admin has answered returns only if it is asked in vain again.
    if (!first || group.some(({ correctedAt }) => (correctedAt ?? 0) >= lastAt)) return [];
    const wordings = new Map(rest.map(({ id, question }) => [question, id]));
    wordings.delete(first.question);
    const others = [...wordings]
      .slice(0, MOST_OTHERS)
      .map(([question, answerId]) => ({ answerId, question }));
    const { question: subject, id: answerId } = first;
    return [{ subject, answerId, count: group.length, lastAt: isoTime(lastAt), others }];
  });
  return gaps.sort((a, b) => b.count - a.count).slice(0, MOST_GAPS);
}
