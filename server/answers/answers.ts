import type { Member } from "../access/audience";
import type { Quotas } from "../access/quotas";
import { type Tier, tierOf } from "../access/tiers";
import { Failure } from "../failure";
import type { Library } from "../knowledge/passage";
import type { Log } from "../log";
import type { ChatModels } from "../models/chat";
import type { Settings } from "../settings/settings";
import { fillPlaceholders } from "../texts";
import type { Tool, ToolContext } from "../tools/tool";
import { Attempt } from "./attempt";
import { type Answer, type Delivery, MAX_QUESTION_LENGTH, type Question } from "./question";
import type { SourceCheck } from "./source-check";

interface Parts {
  settings: Settings;
  quotas: Quotas;
  models: ChatModels;
  offeredTo: (context: ToolContext) => Tool[];
  library: Library;
  checkSources: SourceCheck;
  forumUrl: string | undefined;
  botName: () => string;
  log: Log;
}

/** The right to one answer. */
export interface Admission {
  tier: Tier;
  /** Gives the question back to the member's quota. */
  refund: () => Promise<void>;
}

/** For the site's own questions, which no member's quota pays for. */
export const SPONSORED: Admission = { tier: "low", refund: () => Promise.resolve() };

/** A question as someone typed it, trimmed, or a failure that says what is wrong with it. */
export function parseQuestionText(typed: string): string {
  const text = typed.trim();
  if (!/[^\s\p{Cf}\p{Cc}]/u.test(text)) throw new Failure("empty_question");
  if (text.length > MAX_QUESTION_LENGTH) {
    throw new Failure("question_too_long", { values: { limit: MAX_QUESTION_LENGTH } });
  }
  return text;
}

/** The one path for every answer. */
export class Answers {
  constructor(private readonly parts: Parts) {}

  async admit(member: Member): Promise<Admission> {
    const { access } = this.parts.settings.current;
    const tier = tierOf(member, access);
    if (!tier) throw new Failure("forbidden");
    await this.parts.quotas.reserve(member.id, access[tier].weeklyQuestions);
    return this.readmit(member.id, tier);
  }

  /** An admission that was paid for before a restart. */
  readmit(memberId: number, tier: Tier): Admission {
    return { tier, refund: () => this.parts.quotas.refund(memberId) };
  }

  async answer(question: Question, admission: Admission, delivery: Delivery): Promise<Answer> {
    const { settings, models, botName, log } = this.parts;
    const { tier } = admission;
    const template = settings.current.prompts[question.isPrivate ? "private" : "public"];
    const persona = fillPlaceholders(question.persona || template, { bot: botName() });
    const setting = { ...this.parts, tier, persona, model: models.forTier(tier) };
    const startedAt = performance.now();
    const answer = await new Attempt(question, setting, delivery).run();
    if (answer.status === "failed" || answer.status === "silent") await admission.refund();
    const ms = Math.round(performance.now() - startedAt);
    log.info(
      { answerId: question.id, status: answer.status, sources: answer.sources.length, ms },
      "Answered",
    );
    return answer;
  }
}
