import type { Member } from "../../access/audience";
import type { Question } from "../../answers/question";
import type { Tool, ToolContext } from "../../tools/tool";

/** No account has this id, so it has no profile and a full quota. */
export const TRIAL_MEMBER: Member = { id: 0, username: "trial", groups: [] };

export const pretendHandOver = (): Promise<string> =>
  Promise.resolve("The conversation has been passed to staff.");

/** The built-in tools that change nothing. `hand_over` only calls `pretendHandOver`. */
const HARMLESS = [
  ...["search_forum", "read_topic", "calculate", "calculate_date", "see_picture", "read_pdf"],
  ...["search_wikipedia", "search_news", "search_web", "stock_price", "read_page"],
  ...["remaining_quota", "hand_over"],
];
const SHOWN = "The picture is now shown to the member. Do not show it again.";
const PRETENDED = new Map([
  ["paint_picture", SHOWN],
  ["edit_picture", SHOWN],
  ["profile_questions", "There is nothing more to ask."],
]);

export const isBuiltIn = (name: string): boolean => HARMLESS.includes(name) || PRETENDED.has(name);

/** The tool as the model always sees it, but unable to change anything or read a withheld topic. */
export function defused(tool: Tool, question: Question, allowed: string[]): Tool {
  const { name } = tool;
  if (PRETENDED.has(name) || ![...HARMLESS, ...allowed].includes(name)) {
    return {
      ...tool,
      handler: () => PRETENDED.get(name) ?? "The tool was called. It gave no data.",
    };
  }
  const withholding = (context: ToolContext): ToolContext => ({
    ...context,
    cite(items) {
      const topicIds = items.flatMap(({ origin }) =>
        origin && "topicId" in origin ? origin.topicId : [],
      );
      if (topicIds.some((id) => question.excludeTopicIds?.includes(id))) {
        throw new Error("That is the member's own topic, which has no replies yet.");
      }
      return context.cite(items);
    },
  });
  const asker = name === "remaining_quota" ? TRIAL_MEMBER : undefined;
  return { ...tool, handler: (input, it) => tool.handler(input, { ...withholding(it), asker }) };
}
