import type { Log } from "../log";
import type { Embedder } from "../models/embeddings/embedder";
import { clipToTokens } from "../models/tokens";
import type { SearchIndex } from "./index/search-index";
import type { Search } from "./passage";
import { QuestionVectors } from "./question-vectors";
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

const wordingOf = (text: string, tokens: number): string =>
  clipToTokens(plainText(ownWords(clipToTokens(text, tokens * 10))), tokens);
const questionWording = (text: string): string =>
  wordingOf(text, QUESTION_TOKENS) || text.slice(0, 200);

/** Turns a question, with what came before it, into searches of the index. */
export class Retriever {
  readonly #vectors: QuestionVectors;

  constructor(
    private readonly index: SearchIndex,
    embedder: Embedder | undefined,
    log: Log,
  ) {
    this.#vectors = new QuestionVectors(index, embedder, log);
  }

  async find(search: Omit<Search, "audience">, shelves: number[]): Promise<Finding[]> {
    const { limit, excludeTopicIds: excludeSourceIds = [], signal } = search;
    const text = questionWording(search.text);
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
      this.#vectors.of(wordings, signal),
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

  async prepare(question: string, signal: AbortSignal): Promise<void> {
    const text = questionWording(question);
    if (!isSmallTalk(text)) await this.#vectors.prepare(text, signal);
  }
}
