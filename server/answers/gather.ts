import type { Provenance } from "../agent/evidence";
import type { Memory } from "../agent/memory";
import type { Turn } from "../agent/messages";
import type { Library, Passage } from "../knowledge/passage";
import type { Question } from "./question";
import type { SourceCheck } from "./source-check";
import type { Tracer } from "./trace";

const TOPICS_PER_SEARCH = 5;

export interface Material {
  /** Undefined when the forum was not searched. */
  passages?: Passage[];
  history: Turn[];
}

interface Parts {
  library: Library;
  memory: Memory;
  checkSources: SourceCheck;
  tracer: Tracer;
}

/** Finds what one question may draw on. */
export class Gatherer {
  constructor(
    private readonly question: Question,
    private readonly parts: Parts,
  ) {}

  /** From the store alone, so that the model can start while the forum is asked. */
  async unchecked(searches: boolean, signal: AbortSignal): Promise<Material> {
    const { remembered, history: turns } = this.question;
    const [passages, history] = await Promise.all([
      searches ? this.#searchForQuestion(signal) : undefined,
      remembered && turns.length > 0 ? this.parts.memory.recall(remembered, turns) : turns,
    ]);
    return { passages, history };
  }

  /** The same object when all of it passes; otherwise what may be used instead. */
  async checked(material: Material, signal: AbortSignal): Promise<Material> {
    const { passages } = material;
    const recalled = material.history.flatMap((turn) => turn.provenance ?? []);
    const failed = await this.#failing(passages ?? [], recalled, signal);
    if (failed.size === 0) return material;
    const history = material.history.filter(
      (turn) => !turn.provenance?.some((it) => failed.has(it)),
    );
    if (!passages?.some((passage) => failed.has(passage.origin))) return { passages, history };
    // The check has corrected the index, so an edited post is now found with its new text.
    return {
      passages: await this.#passing(await this.#searchForQuestion(signal), signal),
      history,
    };
  }

  async search(text: string, signal: AbortSignal): Promise<Passage[]> {
    return this.#passing(await this.#search(text, [], signal), signal);
  }

  async mayRead(origin: Provenance, signal: AbortSignal): Promise<boolean> {
    return (await this.#failing([], [origin], signal)).size === 0;
  }

  #searchForQuestion(signal: AbortSignal): Promise<Passage[]> {
    const { history, searchText, searchContext, text } = this.question;
    const earlier = history.filter((turn) => turn.role === "user").map((turn) => turn.text);
    return this.#search(searchText ?? text, searchContext ?? earlier.slice(-2), signal);
  }

  #search(text: string, context: string[], signal: AbortSignal): Promise<Passage[]> {
    const { library, tracer } = this.parts;
    const { audience, excludeTopicIds } = this.question;
    const search = { text, context, audience, excludeTopicIds, limit: TOPICS_PER_SEARCH, signal };
    return tracer.step(
      { kind: "search", input: text },
      () => library.search(search),
      (passages) => ({ output: `${passages.length} passages` }),
    );
  }

  async #passing(passages: Passage[], signal: AbortSignal): Promise<Passage[]> {
    const failed = await this.#failing(passages, [], signal);
    return passages.filter((passage) => !failed.has(passage.origin));
  }

  #failing(
    quoted: Passage[],
    recalled: Provenance[],
    signal: AbortSignal,
  ): Promise<Set<Provenance>> {
    const { checkSources, tracer } = this.parts;
    const { audience, allowance } = this.question;
    return tracer.step(
      { kind: "check" },
      () => checkSources({ audience, allowance, signal, quoted, recalled }),
      (failed) => ({ output: `${failed.size} failed` }),
    );
  }
}
