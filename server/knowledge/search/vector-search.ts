import { sql } from "kysely";
import type { Store } from "../../store/store";
import { SEARCH_ENGINES } from "../engines/engines";
import type { Neighbours } from "../engines/search-engine";
import { oneOf } from "../index/one-of";
import { vectorsIn } from "../index/quantise";
import { cosine } from "./cosine";

/** How many sections a search scores by their stored vectors. */
export const VECTOR_CANDIDATES = 70;
const SAMPLE_SIZE = 256;
/** Fewer texts than this say little of what an unrelated one scores. */
const SMALLEST_SAMPLE = 30;
const USUAL_SPREAD = 0.1;

/** How similar the query is to texts picked at random. It puts every model on one scale. */
export interface Background {
  mean: number;
  spread: number;
}

export interface SectionCosines {
  sourceId: number;
  /** One for each chunk, highest first. */
  cosines: number[];
}

/** Has the database's engine find candidates, and scores them by their stored vectors. */
export class VectorSearch {
  #neighbours?: Neighbours;
  #sample: Int8Array[] = [];
  #sampledUpTo = 0;

  constructor(
    private readonly store: Store,
    readonly model: string,
  ) {}

  get dimensions(): number | undefined {
    return this.#sample[0]?.length;
  }

  /** Takes in some of what any process has stored since the last call. True if more is waiting. */
  async load(): Promise<boolean> {
    const newest = await this.store.db
      .selectFrom("section_vectors")
      .select(["id", "dimensions"])
      .where("model", "=", this.model)
      .orderBy("id", "desc")
      .limit(1)
      .executeTakeFirst();
    if (!newest) return false;
    const isSampleSettled = this.#sample.length === SAMPLE_SIZE || newest.id === this.#sampledUpTo;
    if (!isSampleSettled || newest.dimensions !== this.dimensions) {
      await this.#startOver();
      this.#sampledUpTo = newest.id;
    }
    return (await this.#neighbours?.load?.()) ?? false;
  }

  backgroundOf(query: Float32Array): Background {
    if (this.#sample.length < SMALLEST_SAMPLE) return { mean: 0, spread: USUAL_SPREAD };
    const cosines = this.#sample.map((vector) => cosine(query, vector));
    const mean = cosines.reduce((sum, it) => sum + it, 0) / cosines.length;
    const variance = cosines.reduce((sum, it) => sum + (it - mean) ** 2, 0) / cosines.length;
    return { mean, spread: Math.sqrt(variance) || USUAL_SPREAD };
  }

  /** Scores about `count` near sections on the shelves, and those of `alsoIds` that have vectors. */
  async search(
    query: Float32Array,
    { shelves, count, alsoIds }: { shelves: number[]; count: number; alsoIds: number[] },
  ): Promise<Map<number, SectionCosines>> {
    for (;;) {
      const nearIds = (await this.#neighbours?.nearest(query, shelves, count)) ?? [];
      const rows = await this.store.db
        .selectFrom("sections")
        .crossJoin("section_vectors")
        .select(["sections.id", "source_id", "vectors"])
        .where("sections.id", "in", oneOf([...nearIds, ...alsoIds]))
        .whereRef("section_id", "=", "sections.id")
        .where("shelf", "in", oneOf(shelves))
        .where("model", "=", this.model)
        .where("dimensions", "=", query.length)
        .execute();
      // A copy in memory hears nothing of removals, and learns of them here.
      const found = new Set(rows.map(({ id }) => id));
      const goneIds = nearIds.filter((id) => !found.has(id));
      for (const id of goneIds) this.#neighbours?.forget?.(id);
      if (this.#neighbours?.forget && goneIds.length > count / 4) continue;
      return new Map(
        rows.map(({ id, source_id, vectors }) => {
          const cosines = vectorsIn(vectors, query.length).map((vector) => cosine(query, vector));
          return [id, { sourceId: source_id, cosines: cosines.sort((a, b) => b - a) }];
        }),
      );
    }
  }

  async #startOver(): Promise<void> {
    const { db, engine } = this.store;
    const scattered = db
      .selectFrom("section_vectors")
      .select("id")
      .where("model", "=", this.model)
      .orderBy(sql`id * 2654435761 % 4294967296`)
      .limit(SAMPLE_SIZE);
    const rows = await db
      .selectFrom("section_vectors")
      .select(["id", "dimensions", "vectors"])
      .where("id", "in", scattered)
      .execute();
    this.#sample = rows.map(({ id, dimensions, vectors }) => {
      const all = vectorsIn(vectors, dimensions);
      return all[id % all.length]!.slice();
    });
    this.#neighbours = SEARCH_ENGINES[engine].neighbours(db, this.model, this.#sample);
  }
}
