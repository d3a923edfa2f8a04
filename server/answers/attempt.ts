import { setImmediate as nextTurn } from "node:timers/promises";
import type { Tier } from "../access/tiers";
import { distinct } from "../agent/evidence";
import type { Memory } from "../agent/memory";
import type { Turn } from "../agent/messages";
import { following, within } from "../deadline";
import { Failure } from "../failure";
import { isSmallTalk, refersBack } from "../knowledge/text/conversation";
import type { ChatModel } from "../models/chat";
import type { Texts } from "../texts";
import { searchForum } from "../tools/search-forum";
import type { AnswerParts } from "./answers";
import type { BlockedSubjects } from "./blocked-subjects";
import { Draft } from "./draft";
import { Gatherer, type Material } from "./gather";
import { generate } from "./generate";
import { writePassages } from "./passages-only";
import type { Answer, Delivery, Question } from "./question";
import type { Tracer } from "./trace";

export interface Setting extends AnswerParts {
  tier: Tier;
  model: ChatModel | undefined;
  memory: Memory;
  blocked: BlockedSubjects;
  tracer: Tracer;
}

const DEADLINE_MS = 600_000;
const MODEL_FAULTS = ["provider_failed", "provider_stalled", "stream_cut"];

/** One admitted question on its way to an answer: gather, generate, guard. */
export class Attempt {
  #draft: Draft;
  #byModel = true;
  #material: Material = { history: [] };
  readonly #gatherer: Gatherer;

  constructor(
    private readonly question: Question,
    private readonly setting: Setting,
    private readonly delivery: Delivery,
  ) {
    this.#draft = new Draft(question.posted, setting.forumUrl, delivery.emit);
    this.#gatherer = new Gatherer(question, setting);
  }

  /** How many passages were found; null when the question did not call for the forum's. */
  get found(): number | null {
    const { question, setting } = this;
    const count = this.#material.passages?.length ?? null;
    if (count !== 0) return count;
    const later = this.#draft.evidence.items.filter((item) => item.origin?.kind === "post").length;
    const usedTool = setting.tracer.steps.some(
      (step) => step.kind === "tool" && step.name !== searchForum.name,
    );
    const isAboutPage = question.page !== undefined && refersBack(question.text);
    return later || (usedTool || isAboutPage || isSmallTalk(question.text) ? null : 0);
  }

  /** The earlier turns that passed their check. */
  get history(): Turn[] {
    return this.#material.history;
  }

  get #texts(): Texts {
    return this.setting.settings.textsIn(this.question.locale);
  }

  async run(): Promise<Answer> {
    const { signal } = this.delivery;
    const late = (): Failure => new Failure("provider_stalled");
    try {
      return this.#result(await within(DEADLINE_MS, signal, (it) => this.#write(it), late));
    } catch (error) {
      if (signal.aborted && !(signal.reason instanceof Failure)) return this.#result("stopped");
      const failure = Failure.from(error);
      this.setting.log.warn({ err: failure, answerId: this.question.id }, "An answer failed");
      this.#draft.flush();
      if (MODEL_FAULTS.includes(failure.code) && this.#draft.isEmpty && this.#draft.isReleased) {
        this.#quote("model_down");
      }
      return { ...this.#result("failed"), problem: failure.toProblem(this.#texts) };
    }
  }

  async #write(signal: AbortSignal): Promise<Answer["status"]> {
    const { question } = this;
    const { model, blocked } = this.setting;
    const searches = model?.mode !== "chat" || question.needsSource === true;
    this.delivery.emit({
      type: "activity",
      activity: { kind: searches ? "searching" : "thinking" },
    });
    const [found, isBlocked] = await Promise.all([
      this.#gatherer.unchecked(searches, signal),
      blocked.includes(question.searchText ?? question.text, signal),
    ]);
    if (isBlocked) return this.#refuse();

    // The model takes longest, so its request leaves first.
    const checking = nextTurn().then(async () => {
      const material = await this.#gatherer.checked(found, signal);
      this.#material = material;
      return material === found;
    });
    if (model && !question.needsSource) {
      const isDone = await following([signal], (withdrawal) =>
        this.#generateWhileChecking(model, found, checking, withdrawal),
      );
      if (isDone) return "done";
    }
    await checking;
    if (question.needsSource && !this.found) return "silent";
    if (model)
      await this.#generate(model, this.#material, this.#beginAgain(), Promise.resolve(), signal);
    else this.#quote("no_model");
    return "done";
  }

  /** False when a source failed its check, and the answer has to start again without it. */
  async #generateWhileChecking(
    model: ChatModel,
    found: Material,
    checking: Promise<boolean>,
    withdrawal: AbortController,
  ): Promise<boolean> {
    const cleared = checking.then((passed) => {
      if (!passed) throw new Error("A source failed its check");
      this.#draft.release();
    });
    cleared.catch((error: unknown) => withdrawal.abort(error));
    if (found.passages?.length)
      this.delivery.emit({ type: "activity", activity: { kind: "reading" } });
    const [generated, checked] = await Promise.allSettled([
      this.#generate(model, found, this.#draft, cleared, withdrawal.signal),
      cleared,
    ]);
    if (checked.status === "rejected") return false;
    if (generated.status === "rejected") throw generated.reason;
    return true;
  }

  #generate(
    model: ChatModel,
    material: Material,
    draft: Draft,
    cleared: Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    const { question, setting } = this;
    return generate({
      ...setting,
      question,
      gatherer: this.#gatherer,
      model,
      material,
      draft,
      cleared,
      signal,
    });
  }

  #refuse(): "blocked" {
    const refusal = this.#texts("server.blocked");
    const draft = this.#beginAgain();
    this.#byModel = false;
    draft.evidence.allowAddressesIn(refusal);
    draft.write(refusal);
    return "blocked";
  }

  #quote(reason: "no_model" | "model_down"): void {
    const { passages = [] } = this.#material;
    const { page } = this.question;
    this.#byModel = false;
    writePassages(
      this.#beginAgain(),
      passages.length === 0 && page ? [page] : passages,
      reason,
      this.#texts,
    );
  }

  /** Drops a draft of which nothing was shown, for one whose sources are already checked. */
  #beginAgain(): Draft {
    this.setting.tracer.prompt = this.#draft.isReleased ? this.setting.tracer.prompt : undefined;
    this.#draft = new Draft(this.question.posted, this.setting.forumUrl, this.delivery.emit);
    this.#draft.release();
    return this.#draft;
  }

  #result(status: Answer["status"]): Answer {
    const toolCalls = this.setting.tracer.steps.filter((step) => step.kind === "tool");
    const about = { status, byModel: this.#byModel, toolCalls };
    if (!this.#draft.isReleased) return { ...about, text: "", sources: [], provenance: [] };
    const provenance = distinct(this.#draft.evidence.provenance);
    return { ...about, ...this.#draft.finish(), provenance };
  }
}
