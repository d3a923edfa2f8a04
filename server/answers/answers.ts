import type { ProgressEvent } from "../../protocol/events";
import type { Member } from "../access/audience";
import type { Charge, Purchase, Quotas } from "../access/quotas";
import { type Tier, tierOf } from "../access/tiers";
import { Condenser } from "../agent/condenser";
import { Memory } from "../agent/memory";
import type { Prompts } from "../agent/prompts";
import { Failure } from "../failure";
import type { Library } from "../knowledge/passage";
import type { Log } from "../log";
import type { ChatModels } from "../models/chat";
import type { Embedder } from "../models/embeddings/embedder";
import type { Environment } from "../settings/environment";
import type { Settings } from "../settings/settings";
import type { Store } from "../store/store";
import type { Tool, ToolContext } from "../tools/tool";
import { Attempt } from "./attempt";
import { BlockedSubjects } from "./blocked-subjects";
import { Journal } from "./journal";
import { type Answer, type Delivery, MAX_QUESTION_LENGTH, type Question } from "./question";
import type { SourceCheck } from "./source-check";
import { Tracer } from "./trace";

export interface AnswerParts {
  environment: Environment;
  store: Store;
  settings: Settings;
  quotas: Quotas;
  models: ChatModels;
  embedder?: Embedder;
  prompts: Prompts;
  offeredTo: (context: ToolContext) => Tool[];
  library: Library;
  checkSources: SourceCheck;
  forumUrl: string | undefined;
  onQuotaSpent?: (member: Member) => void;
  log: Log;
}

/** The right to one answer. */
export interface Admission {
  tier: Tier;
  /** What a member's quota has paid. */
  charge?: Charge;
  /** The caller may try again, and so refunds the charge itself, after its last try. */
  isHeld?: boolean;
}

/** For the site's own questions, which no member's quota pays for. */
export const SPONSORED: Admission = { tier: "low" };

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
  readonly condenser: Condenser;
  readonly memory: Memory;
  readonly #blocked: BlockedSubjects;
  readonly #journal: Journal;
  readonly #closing = new AbortController();

  constructor(private readonly parts: AnswerParts) {
    this.condenser = new Condenser({ ...parts, signal: this.#closing.signal });
    this.memory = new Memory({ ...parts, condenser: this.condenser });
    this.#blocked = new BlockedSubjects(parts);
    this.#journal = new Journal(parts);
  }

  async admit(member: Member, purchase?: Purchase): Promise<Admission> {
    const { settings, quotas, onQuotaSpent } = this.parts;
    const tier = tierOf(member, settings.current.access);
    if (!tier) throw new Failure("forbidden");
    if (settings.current.paused) throw new Failure("paused");
    const charge = await quotas.reserve(member.id, tier, purchase).catch((error: unknown) => {
      if (Failure.from(error).code === "quota_spent") onQuotaSpent?.(member);
      throw error;
    });
    return { tier, charge };
  }

  /** Gives an unused admission back to the member's quota. */
  async refund({ charge, isHeld }: Admission): Promise<void> {
    if (charge && !isHeld) await this.parts.quotas.refund(charge);
  }

  /** Never rejects: a fault is an answer with a problem. */
  async answer(question: Question, admission: Admission, delivery: Delivery): Promise<Answer> {
    const { models, quotas, settings, log } = this.parts;
    const tracer = new Tracer();
    const chosen = models.forTier(admission.tier);
    let firstWordMs: number | null = null;
    const { emit: deliver } = delivery;
    const emit = (event: ProgressEvent): void => {
      if (event.type === "text") firstWordMs ??= tracer.elapsed;
      deliver(event);
    };
    const attempt = new Attempt(
      question,
      {
        ...this.parts,
        tier: admission.tier,
        model: chosen && tracer.traced(chosen),
        memory: this.memory,
        blocked: this.#blocked,
        tracer,
      },
      { ...delivery, emit },
    );
    const answer = await attempt.run();

    const warn = (err: unknown): void => log.warn({ err }, "Settling an answer failed");
    const { steps, prompt } = tracer;
    const trace = {
      provider: chosen?.provider,
      prompt,
      steps,
      sources: answer.sources,
      problem: answer.problem?.code,
    };
    const tokens = await this.#journal.record(question, answer, {
      at: tracer.at,
      found: attempt.found,
      firstWordMs,
      totalMs: tracer.elapsed,
      trace,
    });
    const { charge } = admission;
    const isCharged = charge && ["done", "stopped"].includes(answer.status);
    try {
      await delivery.keep?.(answer);
    } catch (error) {
      // Whoever finds its charge unsettled refunds it.
      warn(error);
      const problem = Failure.from(error).toProblem(settings.textsIn(question.locale));
      return { ...answer, status: "failed", problem: answer.problem ?? problem };
    }
    await (isCharged ? quotas.settle(charge, tokens) : this.refund(admission)).catch(warn);
    if (question.remembered && answer.status === "done") {
      this.memory.fold(question.remembered, attempt.history).catch(warn);
    }
    return answer;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([this.memory.idle(), this.#journal.close()]);
  }
}
