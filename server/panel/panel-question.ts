import type { Member } from "../access/audience";
import type { Pages } from "../answers/pages";
import type { Question } from "../answers/question";
import { Allowance } from "../discourse/allowance";
import type { ForumClient } from "../discourse/forum-client";
import type { Locale } from "../texts";
import { attachmentsIn } from "../tools/attachments/list";
import type { Attachment } from "../tools/tool";
import type { StoredExchange } from "./conversations";
import { panelPlace, turnsOf } from "./history";

export interface Asker {
  member: Member;
  locale: Locale;
}

export interface QuestionParts {
  pages: Pages;
  forum: ForumClient;
  /** The way to pass a conversation to staff, where that is set up. */
  handOverOf: (asker: Asker, conversationId: string) => Question["handOver"];
}

export const RECALLED_EXCHANGES = 22;

/** Turns an exchange into the question that every surface asks. */
export async function panelQuestion(
  asker: Asker,
  {
    exchange,
    viewed,
    earlier,
    pictures,
  }: Pick<StoredExchange, "exchange" | "viewed"> & {
    earlier: StoredExchange[];
    pictures: Attachment[];
  },
  { pages, forum, handOverOf }: QuestionParts,
): Promise<Question> {
  const { member, locale } = asker;
  const history = turnsOf(earlier);
  const page = viewed && (await pages.read(viewed, member));
  const place = panelPlace(exchange.conversationId);
  return {
    id: exchange.id,
    surface: "panel",
    place,
    remembered: { place, memberId: member.id, reach: 2 * RECALLED_EXCHANGES },
    attachments: [
      ...pictures,
      ...[page?.text ?? "", ...history.map((turn) => turn.text), exchange.question]
        .reverse()
        .flatMap(attachmentsIn),
    ],
    text: exchange.question,
    asker: member,
    audience: [{ kind: "member", member }],
    isPrivate: true,
    locale,
    history,
    page,
    excludeTopicIds: viewed && [viewed.topicId],
    allowance: new Allowance(forum.keyedBudget.room("typing") > 8 ? 8 : 3),
    handOver: handOverOf(asker, exchange.conversationId),
  };
}
