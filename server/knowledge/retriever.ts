import { LRUCache } from "lru-cache";
import { within } from "../deadline";
import type { Log } from "../log";
import type { Embedder } from "../models/embeddings/embedder";
import { clipToTokens } from "../models/tokens";
import type { SearchIndex } from "./index/search-index";
import type { Search } from "./passage";
import { onePerSource } from "./search/fusion";
import type { Finding } from "./search/findings";
import { CHUNK_TOKENS } from "./text/chunks";
import { isSmallTalk, refersBack } from "./text/conversation";
import { ownWords, plainText } from "./text/markup";
import { questionTerms } from "./text/words";

/** Of a question that is a whole post, only the start is searched for. */
const QUESTION_TOKENS = 1000;
const QUESTION_TERMS = 100;
/** A question with more terms than this stands by itself, unless it refers back. */
const FOLLOW_UP_TERMS = 4;
const REFERRING_TERMS = 8;
const EMBEDDING_PATIENCE_MS = 4000;
const REST_AFTER_FAILURE_MS = 20_000;
const TOO_SLOW = new Error("The embedding model is too slow");

const wordingOf = (text: string, tokens: number): string =>
  clipToTokens(plainText(ownWords(clipToTokens(text, tokens * 10))), tokens);

/** Turns a question, with what came before it, into searches of the index. */
export class Retriever {
  readonly #vectors = new LRUCache<string, Float32Array>({ max: 200 });
  #restUntil = 0;
  #dimensions?: number;

  constructor(
    private readonly index: SearchIndex,
    private readonly embedder: Embedder | undefined,
    private readonly log: Log,
    private readonly now: () => number = Date.now,
  ) {}

  async find(search: Omit<Search, "audience">, shelves: number[]): Promise<Finding[]> {
    const { limit, excludeTopicIds: excludeSourceIds = [], signal } = search;
    const text = wordingOf(search.text, QUESTION_TOKENS) || search.text.slice(0, 200);
    if (shelves.length === 0 || isSmallTalk(text)) return [];
    const terms = questionTerms(text).slice(0, QUESTION_TERMS);
    const refers = refersBack(text);
    const earlier = (search.context ?? []).map((it) => wordingOf(it, CHUNK_TOKENS / 4));
    const mayFollow = terms.length <= (refers ? REFERRING_TERMS : FOLLOW_UP_TERMS);
    const context = mayFollow
      ? earlier
          .filter((it) => !isSmallTalk(it))
          .slice(-2)
          .join(" ")
      : "";
    const contextTerms = questionTerms(context);
    if (terms.length + contextTerms.length === 0) return [];

    const wordings = contextTerms.length > 0 ? [text, `${context} ${text}`] : [text];
    const first = { terms, contextTerms, shelves, excludeSourceIds, limit };
    const [[vector, jointVector], words] = await Promise.all([
      this.#embed(wordings, signal),
      this.index.call("byWords", first),
    ]);
    const query = { ...first, contextTerms: [], vector };
    if (contextTerms.length === 0) return this.index.call("search", query, words);

    // A source that has both the earlier subject and the new words shows that they belong together.
    const joint = await this.index.call("search", { ...first, vector: jointVector }, words);
    if (joint[0] && joint[0].ownShare > 0.5) return joint;
    const alone = await this.index.call("search", query);
    if (!refers) return alone;
    const inTurn = Array.from({ length: limit }, (_, i) => [joint[i] ?? [], alone[i] ?? []]);
    return onePerSource(inTurn.flat(2)).slice(0, limit);
  }

  /** Empty when embeddings are off, slow or failing, which leaves the search to keywords. */
  async #embed(wordings: string[], signal?: AbortSignal): Promise<(Float32Array | undefined)[]> {
    const texts = wordings.map((text) => clipToTokens(text, CHUNK_TOKENS));
    const missing = texts.filter((text) => !this.#vectors.has(text));
    const { embedder } = this;
    if (embedder && missing.length > 0 && this.now() >= this.#restUntil) {
      try {
        const vectors = await within(
          EMBEDDING_PATIENCE_MS,
          signal,
          (it) => embedder.embed(missing, { purpose: "search", signal: it }),
          () => TOO_SLOW,
        );
        await this.#noteDimensions(embedder.model, vectors[0]?.length);
        missing.forEach((text, i) => this.#vectors.set(text, vectors[i]));
      } catch (err) {
        signal?.throwIfAborted();
        if (err === TOO_SLOW) this.#restUntil = this.now() + REST_AFTER_FAILURE_MS;
        this.log.warn({ err }, "Could not embed a question, so it was searched by keyword alone");
      }
    }
    return texts.map((text) => this.#vectors.get(text));
  }

  /** A quiet forum would otherwise never notice that its server now runs another model. */
  async #noteDimensions(model: string, dimensions: number | undefined): Promise<void> {
    if (!dimensions || dimensions === this.#dimensions) return;
    this.#dimensions = dimensions;
    this.#vectors.clear();
    await this.index.call("expectDimensions", model, dimensions);
  }
}
