import type { Provenance } from "../agent/evidence";
import type { Turn } from "../agent/prompt";
import type { Library, Passage } from "../knowledge/passage";
import type { Question } from "./question";
import type { SourceCheck } from "./source-check";

const TOPICS_PER_SEARCH = 5;

export interface Material {
  passages: Passage[];
  history: Turn[];
}

/** Finds what one question may draw on. */
export class Gatherer {
  constructor(
    private readonly question: Question,
    private readonly library: Library,
    private readonly checkSources: SourceCheck,
  ) {}

  /** From the index alone, so that the model can start while the forum is asked. */
  async unchecked(signal: AbortSignal): Promise<Material> {
    return { passages: await this.#searchForQuestion(signal), history: this.question.history };
  }

  /** The same object when all of it passes; otherwise what may be used instead. */
  async checked(material: Material, signal: AbortSignal): Promise<Material> {
    const recalled = material.history.flatMap((turn) => turn.provenance ?? []);
    const failed = await this.#failing(material.passages, recalled, signal);
    if (failed.size === 0) return material;
    const history = material.history.filter(
      (turn) => !turn.provenance?.some((it) => failed.has(it)),
    );
    const passed = material.passages.filter((passage) => !failed.has(passage.origin));
    if (passed.length === material.passages.length) return { passages: passed, history };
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
    const { audience, excludeTopicIds } = this.question;
    const limit = TOPICS_PER_SEARCH;
    return this.library.search({ text, context, audience, excludeTopicIds, limit, signal });
  }

  async #passing(passages: Passage[], signal: AbortSignal): Promise<Passage[]> {
    const failed = await this.#failing(passages, [], signal);
    return passages.filter((passage) => !failed.has(passage.origin));
  }

  #failing(
    passages: Passage[],
    recalled: Provenance[],
    signal: AbortSignal,
  ): Promise<Set<Provenance>> {
    const { audience, allowance } = this.question;
    return this.checkSources({ audience, allowance, signal, quoted: passages, recalled });
  }
}
