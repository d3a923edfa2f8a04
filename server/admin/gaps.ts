import { type Kysely, sql } from "kysely";
import type { Gap } from "../../protocol/admin";
import type { Tables } from "../store/store";
import { answersBefore, isoTime } from "./answer-query";
import { groupBySubject } from "./subjects";

const LATEST_QUESTIONS = 1000;
const MOST_GAPS = 100;
const MOST_OTHERS = 5;

/** On the forum, what was searched for lacks the mention and the category's hidden prompt. */
const ownWords = sql<string>`substr(coalesce(
  case when surface <> 'panel' then (
    select step.value ->> 'input' from traces, json_each(trace, '$.steps') as step
    where answer_id = answers.id and step.value ->> 'kind' = 'search'
  ) end,
  question
), 1, 300)`;

/** The subjects of the latest questions for which the search found nothing, commonest first. */
export async function findGaps(db: Kysely<Tables>): Promise<Gap[]> {
  const rows = await answersBefore(db, "unanswered")
    .select(["id", "at", ownWords.as("question")])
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
