import { oneOf } from "../index/one-of";
import { normalised } from "../index/quantise";
import { type Db, readSections, type Section, type StoredEntry } from "../index/sections";
import { readVectors } from "../index/stored-vectors";
import { termFinder } from "../text/words";
import { boosted, type Boosts, NO_BOOSTS } from "./boosts";
import { bestPartOf, type Excerpt, excerptsOf, matchesIn } from "./excerpts";
import { fitOf, namesTitle } from "./fit";
import { fuse, onePerSource } from "./fusion";
import { KeywordSearch, weightOf } from "./keyword-search";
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

export interface Finding extends Pick<Section, "sourceId" | "shelf" | "title"> {
  excerpts: Excerpt[];
  /** The share of the question's own wording, its context aside, that the best excerpt has. */
  ownShare: number;
  fit: number;
}

/** Hybrid search over whatever the database holds. */
export class Searcher {
  boosts: Boosts = NO_BOOSTS;
  readonly vectors?: VectorSearch;
  readonly #keywords: KeywordSearch;

  constructor(
    private readonly db: Db,
    private readonly model: string | undefined,
  ) {
    this.#keywords = new KeywordSearch(db);
    if (model) this.vectors = new VectorSearch(db, model);
  }

  /** Best first, and empty when nothing fits. */
  async search(query: Query): Promise<Finding[]> {
    const { db, boosts, vectors } = this;
    const { shelves, limit, excludeSourceIds } = query;
    const { terms, sections: size } = await this.#keywords.weigh([
      ...new Set([...query.terms, ...query.contextTerms]),
    ]);
    const own = terms.filter(({ text }) => query.terms.includes(text));
    const more = limit + excludeSourceIds.length;
    const isWanted = (it: { sourceId: number }): boolean => !excludeSourceIds.includes(it.sourceId);
    const allHits = await this.#keywords.search(
      own.length < terms.length ? [...own, ...terms] : terms,
      {
        shelves,
        count: KEYWORD_HITS + more,
      },
    );
    const hits = allHits.filter(isWanted);

    const leading = KEYWORD_CANDIDATES + limit;
    const vector =
      query.vector && vectors && query.vector.length === vectors.dimensions
        ? normalised(query.vector)
        : undefined;
    const meanings = vector &&
      vectors && {
        background: vectors.backgroundOf(vector),
        sections: await vectors.search(vector, {
          shelves,
          count: VECTOR_CANDIDATES + more,
          alsoIds: hits.slice(0, leading).map(({ id }) => id),
        }),
      };

    const fused = fuse(hits, meanings ? leading : hits.length, meanings).filter(isWanted);
    const ranked = await boosted(db, onePerSource(fused).slice(0, limit * 3), boosts);
    const sectionIds = ranked.slice(0, limit).map((it) => it.sectionId);
    const sections = await readSections(db, sectionIds);
    const stored = vector && (await readVectors(db, sectionIds));
    const companions = await this.#questionsAndAnswers(sections);

    const termsIn = termFinder(terms.map(({ text }) => text));
    const yardstick = { terms, sections: size, background: meanings?.background };
    const findings = sections
      .filter(({ shelf }) => shelves.includes(shelf))
      .map((section): Finding => {
        const { id, sourceId, shelf, title } = section;
        const { model, byHash } = stored?.get(id) ?? {};
        const meaning =
          vector && byHash && model === this.model ? { query: vector, byHash } : undefined;
        const probe = { terms, termsIn, meaning, boosts };
        const matches = matchesIn(section, probe);
        const brought = companions
          .filter((entry) => entry.source_id === sourceId)
          .map(
            (entry) =>
              matches.find((it) => it.entry.id === entry.id) ?? bestPartOf(entry, title, probe),
          );
        const ownFound = own.filter(({ text }) => matches[0]?.found.has(text));
        return {
          sourceId,
          shelf,
          title,
          excerpts: excerptsOf(matches, brought),
          ownShare: own.length > 0 ? weightOf(ownFound) / weightOf(own) : 1,
          fit: Math.max(
            Number(namesTitle(terms, title)),
            ...matches.map((match) => fitOf(match, yardstick)),
          ),
        };
      });
    const best = Math.max(...findings.map(({ fit }) => fit));
    return best < 1 ? [] : findings.filter(({ fit }) => fit >= Math.min(1, best * COMPANY));
  }

  async #questionsAndAnswers(sections: Section[]): Promise<StoredEntry[]> {
    const topicIds = sections.map((it) => it.sourceId).filter((id) => id > 0);
    const entries = await this.db
      .selectFrom("entries")
      .selectAll()
      .where("source_id", "in", oneOf(topicIds))
      .where((eb) => eb(eb.ref("position"), "=", 1).or("accepted", "=", 1))
      .execute();
    return entries.sort((a, b) => a.position - b.position);
  }
}
