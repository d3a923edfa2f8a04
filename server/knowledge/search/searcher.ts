import type { Store } from "../../store/store";
import { SEARCH_ENGINES } from "../engines/engines";
import type { KeywordHit } from "../engines/search-engine";
import { normalised } from "../index/quantise";
import { boosted, type Boosts, NO_BOOSTS } from "./boosts";
import { type Finding, findingsIn } from "./findings";
import { fuse, type Meanings, onePerSource } from "./fusion";
import { KeywordSearch, type Term } from "./keyword-search";
import { VECTOR_CANDIDATES, VectorSearch } from "./vector-search";

/** The best keyword hits are candidates by themselves. The rest only add to those by meaning. */
const KEYWORD_CANDIDATES = 10;
const KEYWORD_HITS = 200;
/** Once one source fits, others come along if they fit at least this share as well as it does. */
const COMPANY = 0.4;

export interface Query {
  terms: string[];
  /** The terms of earlier questions, which count half as much. */
  contextTerms: string[];
  vector?: Float32Array;
  /** All that the audience may read. */
  shelves: number[];
  excludeSourceIds: number[];
  limit: number;
}

export interface WordMatches {
  terms: Term[];
  ownTerms: Term[];
  sections: number;
  hits: KeywordHit[];
}

/** Hybrid search over whatever the database holds. */
export class Searcher {
  boosts: Boosts = NO_BOOSTS;
  readonly vectors?: VectorSearch;
  readonly #keywords: KeywordSearch;

  constructor(
    private readonly store: Store,
    model: string | undefined,
  ) {
    const { db, engine } = store;
    this.#keywords = new KeywordSearch(db, SEARCH_ENGINES[engine].matcher(db));
    if (model) this.vectors = new VectorSearch(store, model);
  }

  /** The half of a search that needs no vector, and so can run while the question is embedded. */
  async byWords(query: Query): Promise<WordMatches> {
    const texts = [...new Set([...query.terms, ...query.contextTerms])];
    const { terms, sections } = await this.#keywords.weigh(texts);
    const ownTerms = terms.filter(({ text }) => query.terms.includes(text));
    const stressed = ownTerms.length < terms.length ? [...ownTerms, ...terms] : terms;
    const filter = { shelves: query.shelves, count: KEYWORD_HITS + query.limit };
    return { terms, ownTerms, sections, hits: await this.#keywords.search(stressed, filter) };
  }

  /** Best first, and empty when nothing fits. */
  async search(query: Query, words: WordMatches): Promise<Finding[]> {
    const { boosts } = this;
    const { db } = this.store;
    const { shelves, limit, excludeSourceIds } = query;
    const isWanted = (it: { sourceId: number }): boolean => !excludeSourceIds.includes(it.sourceId);
    const { terms, ownTerms, sections, hits: allHits } = words;
    const hits = allHits.filter(isWanted);

    const leadingIds = hits.slice(0, KEYWORD_CANDIDATES + limit).map(({ id }) => id);
    const meaning = await this.#byMeaning(query, leadingIds);

    const fused = fuse(hits, meaning ? leadingIds.length : hits.length, meaning).filter(isWanted);
    const ranked = await boosted(db, onePerSource(fused).slice(0, limit * 3), boosts);
    const sectionIds = ranked.slice(0, limit).map((it) => it.sectionId);
    const wanted = { terms, ownTerms, sections, meaning, background: meaning?.background, boosts };
    // Another process may have moved a topic since it was ranked.
    const findings = (await findingsIn(db, sectionIds, wanted)).filter((it) =>
      shelves.includes(it.shelf),
    );

    const best = Math.max(...findings.map(({ fit }) => fit));
    return best < 1 ? [] : findings.filter(({ fit }) => fit >= Math.min(1, best * COMPANY));
  }

  async #byMeaning(
    { vector, shelves, limit }: Query,
    alsoIds: number[],
  ): Promise<(Meanings & { model: string; query: Float32Array }) | undefined> {
    const { vectors } = this;
    if (!vector || vector.length !== vectors?.dimensions) return undefined;
    const query = normalised(vector);
    const count = VECTOR_CANDIDATES + limit;
    const sections = await vectors.search(query, { shelves, count, alsoIds });
    return { model: vectors.model, query, sections, background: vectors.backgroundOf(query) };
  }
}
