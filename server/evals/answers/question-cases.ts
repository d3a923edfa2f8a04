import { readableCategories, VISITORS } from "../../access/audience";
import { visitorQuestion } from "../../answers/visitor-question";
import { attachmentsIn } from "../../tools/attachments/list";
import { oneOf } from "../../knowledge/index/one-of";
import { unmet } from "./expectations";
import type { Case, Ground } from "./ground";
import type { QuestionRow } from "./questions-file";
import { pretendHandOver } from "./stand-ins";

/** Each row as a private question, whose answer draws on what visitors may read. */
export async function questionCases(rows: QuestionRow[], { parts, map }: Ground): Promise<Case[]> {
  const oldest = await parts.store.db
    .selectFrom("sources")
    .select("id")
    .where("shelf", "in", oneOf(readableCategories(VISITORS, map)))
    .orderBy("id")
    .limit(1)
    .executeTakeFirst();
  const handsOver = parts.settings.current.replies.handOver.groups.length > 0;
  return rows.map((row) => {
    const text = row.question.replaceAll("%{topic}", String(oldest?.id ?? 1));
    return {
      number: row.line,
      label: text,
      tools: row.tools ?? [],
      question: () => ({
        ...visitorQuestion(text, "trial"),
        attachments: [...row.attachments, ...attachmentsIn(text)],
        handOver: handsOver ? pretendHandOver : undefined,
      }),
      faultsOf: (answer, found) => unmet(row, answer, found),
    };
  });
}
