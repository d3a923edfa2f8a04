import type { Tier } from "../../access/tiers";
import { Evidence } from "../../agent/evidence";
import { Answers } from "../../answers/answers";
import type { Answer, Question } from "../../answers/question";
import type { Passage } from "../../knowledge/passage";
import type { Tool, ToolContext } from "../../tools/tool";
import type { Case, Ground } from "./ground";
import { player } from "./player";
import { recorder } from "./recorder";
import type { Recording, Take } from "./recording";
import { type Result, resultOf, type Run } from "./report";
import { defused, isBuiltIn, TRIAL_MEMBER } from "./stand-ins";
import { noTape, type Tape } from "./tape";

export interface TrialOptions {
  tier: Tier;
  /** The admin's own tools that may really run. */
  run: string[];
  records: boolean;
  replay?: Recording;
}

/** Enough of an answer's context to ask which tools it would be offered. */
function contextBefore(question: Question, tier: Tier, signal: AbortSignal): ToolContext {
  return {
    ...question,
    answerId: question.id,
    tier,
    signal,
    ownWords: [question.text],
    isPosted: question.posted !== undefined,
    hasHistory: Boolean(question.background),
    attachments: question.attachments ?? [],
    evidence: new Evidence(),
    sourceTokens: 0,
    search: () => Promise.resolve([]),
    mayRead: () => Promise.resolve(false),
    cite: () => "",
    show: () => undefined,
  };
}

/** Puts cases through the one answer path, one after another. */
export class Trial {
  readonly model: Recording["model"];
  readonly recording: Recording;
  readonly #unplayed: Take[];

  constructor(
    private readonly ground: Ground,
    private readonly options: TrialOptions,
  ) {
    const { replay, tier } = options;
    this.model = replay ? replay.model : ground.parts.models.forTier(tier);
    this.recording = { docentRecording: 1, model: this.model, takes: [] };
    this.#unplayed = [...(replay?.takes ?? [])];
  }

  async run(cases: Case[], signal: AbortSignal, onResult: (result: Result) => void): Promise<Run> {
    const results: Result[] = [];
    const run = { model: this.model?.name, replayed: this.options.replay !== undefined, results };
    for (const it of cases) {
      const result = await this.#try(it, signal);
      const progress = `after ${results.length} of ${cases.length} questions`;
      if (signal.aborted) return { ...run, unfinished: result, ended: `Stopped ${progress}.` };
      if (result.problem === "budget_spent") {
        const advice = "Raise it in the settings under budget, or wait until it starts again.";
        const ended = `The spending cap was reached ${progress}. ${advice}`;
        return { ...run, unfinished: result, ended };
      }
      results.push(result);
      onResult(result);
    }
    return run;
  }

  /** Undefined when a replay has nothing for this question. */
  #tapeFor({ label }: Case): Tape | undefined {
    const { models, embedder } = this.ground.parts;
    const { tier, replay, records } = this.options;
    if (replay) {
      const index = this.#unplayed.findIndex(({ question }) => question === label);
      const [take] = index < 0 ? [] : this.#unplayed.splice(index, 1);
      return take && player(take, replay.model);
    }
    if (!records) return noTape(models.forTier(tier));
    const take: Take = { question: label, tools: [], searches: [], chats: [], results: [] };
    this.recording.takes.push(take);
    return recorder(take, models.forTier(tier), embedder !== undefined);
  }

  async #try(it: Case, signal: AbortSignal): Promise<Result> {
    const { parts, ledger } = this.ground;
    const tape = this.#tapeFor(it);
    if (!tape) return resultOf(it, "stale", ["The recording does not have this question."]);
    const question = await it.question();
    const context = contextBefore(question, this.options.tier, signal);
    const asker = question.isPrivate ? TRIAL_MEMBER : undefined;
    const offered = tape.model?.mode === "agent" ? parts.offeredTo({ ...context, asker }) : [];
    const tools = tape.tools(offered.map((tool) => defused(tool, question, this.options.run)));

    const absent = it.tools.filter((name) => !tools.some((tool) => tool.name === name));
    const unknown = absent.find((name) => !isBuiltIn(name));
    if (unknown) return resultOf(it, "fail", [`There is no tool named ${unknown}.`]);
    if (absent[0]) return resultOf(it, "skip", [`${absent[0]} is not set up here.`]);

    const startedAt = performance.now();
    const { answer, found } = await this.#answer(question, tape, tools, signal);
    const ms = Math.round(performance.now() - startedAt);
    const calls = await ledger.db
      .selectFrom("model_calls")
      .selectAll()
      .where("answer_id", "=", question.id)
      .execute();
    const facts = { answerId: question.id, answer, calls, ms };
    const mismatch = tape.mismatch();
    if (mismatch) return resultOf(it, "stale", [mismatch]);
    if (answer.status === "silent") return resultOf(it, "silent", [], facts);
    const faults = answer.problem ? [answer.problem.message] : it.faultsOf(answer, found);
    return resultOf(it, faults.length > 0 ? "fail" : "pass", faults, facts);
  }

  async #answer(
    question: Question,
    tape: Tape,
    tools: Tool[],
    signal: AbortSignal,
  ): Promise<{ answer: Answer; found: Passage[] }> {
    const { parts } = this.ground;
    const { library } = parts;
    const found: Passage[] = [];
    const answers = new Answers({
      ...parts,
      models: { forTier: () => tape.model },
      offeredTo: () => tools,
      library: {
        reconcilePosts: (...given) => library.reconcilePosts(...given),
        revisitTopic: (id) => library.revisitTopic(id),
        async search(search) {
          const passages = await tape.search(search, () => library.search(search));
          found.push(...passages);
          return passages;
        },
      },
    });
    const { tier } = this.options;
    const answer = await answers.answer(question, { tier }, { signal, emit: () => undefined });
    await answers.close();
    return { answer, found };
  }
}
