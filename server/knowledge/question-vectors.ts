import { LRUCache } from "lru-cache";
import { within } from "../deadline";
import type { Log } from "../log";
import type { Embedder } from "../models/embeddings/embedder";
import { clipToTokens } from "../models/tokens";
import type { SearchIndex } from "./index/search-index";
import { CHUNK_TOKENS } from "./text/chunks";

const PATIENCE_MS = 4000;
const REST_AFTER_FAILURE_MS = 20_000;
const TOO_SLOW = new Error("The embedding model is too slow");

/** Embeds questions, each once. */
export class QuestionVectors {
  readonly #known = new LRUCache<string, Float32Array>({ max: 200 });
  readonly #coming = new Map<string, Promise<void>>();
  #restUntil = 0;
  #dimensions?: number;

  constructor(
    private readonly index: SearchIndex,
    private readonly embedder: Embedder | undefined,
    private readonly log: Log,
  ) {}

  /** Undefined when embeddings are off, slow or failing, which leaves the search to keywords. */
  async of(wordings: string[], signal?: AbortSignal): Promise<(Float32Array | undefined)[]> {
    const texts = wordings.map((text) => clipToTokens(text, CHUNK_TOKENS));
    await Promise.all([
      this.#embed(texts, signal),
      ...texts.flatMap((text) => this.#coming.get(text) ?? []),
    ]);
    return texts.map((text) => this.#known.get(text));
  }

  /** A search that begins meanwhile waits for this call, and makes none of its own. */
  async prepare(wording: string, signal: AbortSignal): Promise<void> {
    const text = clipToTokens(wording, CHUNK_TOKENS);
    if (this.#coming.has(text)) return;
    const coming = this.#embed([text], signal).finally(() => this.#coming.delete(text));
    this.#coming.set(text, coming);
    await coming;
  }

  async #embed(texts: string[], signal?: AbortSignal): Promise<void> {
    const { embedder } = this;
    const missing = texts.filter((text) => !this.#known.has(text) && !this.#coming.has(text));
    if (!embedder || missing.length === 0 || Date.now() < this.#restUntil) return;
    try {
      const vectors = await within(
        PATIENCE_MS,
        signal,
        (it) => embedder.embed(missing, { purpose: "search", signal: it }),
        () => TOO_SLOW,
      );
      await this.#noteDimensions(embedder.model, vectors[0]?.length);
      missing.forEach((text, i) => this.#known.set(text, vectors[i]));
    } catch (err) {
      signal?.throwIfAborted();
      if (err === TOO_SLOW) this.#restUntil = Date.now() + REST_AFTER_FAILURE_MS;
      this.log.warn({ err }, "Could not embed a question, so it was searched by keyword alone");
    }
  }

  /** A quiet forum would otherwise never notice that its server now runs another model. */
  async #noteDimensions(model: string, dimensions: number | undefined): Promise<void> {
    if (!dimensions || dimensions === this.#dimensions) return;
    this.#dimensions = dimensions;
    this.#known.clear();
    await this.index.call("expectDimensions", model, dimensions);
  }
}
