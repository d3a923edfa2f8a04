import type { Tier } from "../access/tiers";
import type { Provenance } from "../agent/evidence";
import type { Turn } from "../agent/prompt";
import { Failure } from "../failure";
import type { Library } from "../knowledge/passage";
import type { Log } from "../log";
import type { ChatModel } from "../models/chat";
import type { Tool, ToolContext } from "../tools/tool";
import { Draft } from "./draft";
import { Gatherer, type Material } from "./gather";
import { generate } from "./generate";
import { writePassages } from "./passages-only";
import type { Answer, Delivery, Question } from "./question";
import type { SourceCheck } from "./source-check";

export interface Setting {
  tier: Tier;
  persona: string;
  model: ChatModel | undefined;
  offeredTo: (context: ToolContext) => Tool[];
  library: Library;
  checkSources: SourceCheck;
  forumUrl: string | undefined;
  log: Log;
}

const DEADLINE_MS = 600_000;
const MODEL_FAULTS = ["provider_failed", "provider_stalled", "stream_cut"];

/** One admitted question on its way to an answer: gather, generate, guard. */
export class Attempt {
  #draft: Draft;
  #replayed: Turn[] = [];
  #byModel = true;
  #material: Material = { passages: [], history: [] };
  readonly #gatherer: Gatherer;

  constructor(
    private readonly question: Question,
    private readonly setting: Setting,
    private readonly delivery: Delivery,
  ) {
    this.#draft = this.#newDraft();
    this.#gatherer = new Gatherer(question, setting.library, setting.checkSources);
  }

  /** Never rejects: a fault is an answer with a problem. */
  async run(): Promise<Answer> {
    const deadline = AbortSignal.timeout(DEADLINE_MS);
    try {
      const wrote = await this.#write(AbortSignal.any([this.delivery.signal, deadline]));
      return this.#result(wrote ? "done" : "silent");
    } catch (error) {
      const { signal } = this.delivery;
      if (signal.aborted && !(signal.reason instanceof Failure)) return this.#result("stopped");
      const cause: unknown = signal.aborted ? signal.reason : error;
      const failure = deadline.aborted ? new Failure("provider_stalled") : Failure.from(cause);
      this.setting.log.warn({ err: failure, answerId: this.question.id }, "An answer failed");
      this.#draft.flush();
      if (MODEL_FAULTS.includes(failure.code) && this.#draft.isEmpty && this.#draft.isReleased) {
        this.#quote("model_down");
      }
      return { ...this.#result("failed"), problem: failure.toProblem(this.question.locale) };
    }
  }

  async #write(signal: AbortSignal): Promise<boolean> {
    const { question, setting } = this;
    this.delivery.emit({ type: "activity", activity: { kind: "searching" } });
    const found = await this.#gatherer.unchecked(signal);
    const checking = this.#gatherer.checked(found, signal).then((material) => {
      this.#material = material;
      return material === found;
    });
    if (setting.model && !question.needsSource) {
      if (await this.#generateWhileChecking(setting.model, found, checking, signal)) return true;
    }
    await checking;
    if (question.needsSource && this.#material.passages.length === 0) return false;
    if (setting.model) {
      this.#draft = this.#newDraft();
      this.#draft.release();
      await this.#generate(setting.model, this.#material, Promise.resolve(), signal);
    } else {
      this.#quote("no_model");
    }
    return true;
  }

  /** False when a source failed its check, and the answer has to start again without it. */
  async #generateWhileChecking(
    model: ChatModel,
    found: Material,
    checking: Promise<boolean>,
    signal: AbortSignal,
  ): Promise<boolean> {
    const withdrawal = new AbortController();
    const cleared = checking.then((passed) => {
      if (!passed) throw new Error("A source failed its check");
      this.#draft.release();
    });
    cleared.catch((error: unknown) => withdrawal.abort(error));
    this.delivery.emit({ type: "activity", activity: { kind: "reading" } });
    const either = AbortSignal.any([signal, withdrawal.signal]);
    const [generated, checked] = await Promise.allSettled([
      this.#generate(model, found, cleared, either),
      cleared,
    ]);
    if (checked.status === "rejected") return false;
    if (generated.status === "rejected") throw generated.reason;
    return true;
  }

  #generate(
    model: ChatModel,
    material: Material,
    cleared: Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    return generate({
      ...this.setting,
      question: this.question,
      gatherer: this.#gatherer,
      draft: this.#draft,
      onReplayed: (turns) => (this.#replayed = turns),
      model,
      material,
      cleared,
      signal,
    });
  }

  #quote(reason: "no_model" | "model_down"): void {
    const { passages } = this.#material;
    const { page, locale } = this.question;
    this.#draft = this.#newDraft();
    this.#draft.release();
    this.#replayed = [];
    this.#byModel = false;
    writePassages(this.#draft, passages.length === 0 && page ? [page] : passages, reason, locale);
  }

  #newDraft(): Draft {
    return new Draft(this.question.posted, this.setting.forumUrl, this.delivery.emit);
  }

  #result(status: Answer["status"]): Answer {
    const byModel = this.#byModel;
    if (!this.#draft.isReleased) return { status, byModel, text: "", sources: [], provenance: [] };
    const inherited = this.#replayed.flatMap((turn) => turn.provenance ?? []);
    const provenance = distinct([...this.#draft.evidence.provenance, ...inherited]);
    return { status, byModel, ...this.#draft.finish(), provenance };
  }
}

function distinct(origins: Provenance[]): Provenance[] {
  return [...new Map(origins.map((origin) => [JSON.stringify(origin), origin])).values()];
}
