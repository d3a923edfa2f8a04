import { deadlineIn } from "../deadline";
import { questionTerms } from "../knowledge/text/words";
import type { Log } from "../log";
import type { Embedder } from "../models/embeddings/embedder";
import { clipToTokens } from "../models/tokens";
import type { Settings } from "../settings/settings";

type Vectors = (Float32Array | undefined)[];

const QUESTION_TOKENS = 320;
const PATIENCE_MS = 4000;

function cosine(a: Float32Array, b: Float32Array): number {
  const dot = (x: Float32Array, y: Float32Array): number =>
    x.reduce((sum, value, index) => sum + value * (y[index] ?? 0), 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** Tells whether a question is like one of the admin's examples, in words or in meaning. */
export class BlockedSubjects {
  #embedded?: { examples: string; vectors: Promise<Vectors> };

  constructor(private readonly parts: { settings: Settings; embedder?: Embedder; log: Log }) {}

  async includes(question: string, signal: AbortSignal): Promise<boolean> {
    const { settings, embedder, log } = this.parts;
    const { examples, similarity } = settings.current.agent.blocked;
    if (examples.length === 0) return false;
    const asked = new Set(questionTerms(question));
    const sharesWords = examples.map(questionTerms).some((terms) => {
      const shared = terms.filter((term) => asked.has(term)).length;
      return shared > 0 && (2 * shared) / (terms.length + asked.size) >= similarity;
    });
    if (sharesWords || !embedder) return sharesWords;

    try {
      const patience = AbortSignal.any([signal, deadlineIn(PATIENCE_MS)]);
      const [[vector], known] = await Promise.all([
        embedder.embed([clipToTokens(question, QUESTION_TOKENS)], {
          purpose: "search",
          signal: patience,
        }),
        this.#vectorsOf(examples, embedder),
      ]);
      return known.some((example) => vector && example && cosine(vector, example) >= similarity);
    } catch (err) {
      this.#embedded = undefined;
      signal.throwIfAborted();
      log.warn({ err }, "Blocked subjects were compared by their words alone");
      return false;
    }
  }

  #vectorsOf(list: string[], embedder: Embedder): Promise<Vectors> {
    const examples = JSON.stringify(list);
    if (this.#embedded?.examples !== examples) {
      const signal = deadlineIn(5 * PATIENCE_MS);
      this.#embedded = { examples, vectors: embedder.embed(list, { purpose: "search", signal }) };
    }
    return this.#embedded.vectors;
  }
}
