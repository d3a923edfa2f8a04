import { sql } from "kysely";
import { oneOf } from "../index/one-of";
import { normalised, vectorsIn } from "../index/quantise";
import type { Db } from "../index/sections";
import { cosine } from "./cosine";
import { SignCodes } from "./sign-codes";

/** How many sections a search scores by their stored vectors. */
export const VECTOR_CANDIDATES = 70;
const SAMPLE_SIZE = 256;
const ROWS_PER_LOAD = 300;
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

/** Finds candidates among sign codes in memory, and scores them by the vectors in the database. */
export class VectorSearch {
  #codes?: SignCodes;
  #sample: Int8Array[] = [];
  #loadedUpTo = 0;

  constructor(
    private readonly db: Db,
    readonly model: string,
  ) {}

  get dimensions(): number | undefined {
    return this.#sample[0]?.length;
  }

  /** Takes in some of what any process has stored since the last call. True if more is waiting. */
  async load(): Promise<boolean> {
    const rows = await this.db
      .selectFrom("section_vectors")
      .innerJoin("sections", "sections.id", "section_id")
      .select(["section_vectors.id", "section_id", "shelf", "dimensions", "vectors"])
      .where("model", "=", this.model)
      .where("section_vectors.id", ">", this.#loadedUpTo)
      .orderBy("section_vectors.id")
      .limit(ROWS_PER_LOAD)
      .execute();
    if (!rows[0]) return false;
    const isSampleShort = this.#sample.length < SAMPLE_SIZE;
    if (this.#loadedUpTo > 0 && (isSampleShort || rows[0].dimensions !== this.dimensions)) {
      this.#loadedUpTo = 0;
      return this.load();
    }
    if (this.#loadedUpTo === 0) await this.#startOver();
    for (const { id, section_id, shelf, dimensions, vectors } of rows) {
      this.#codes?.set(section_id, shelf, vectorsIn(vectors, dimensions));
      this.#loadedUpTo = id;
    }
    return rows.length === ROWS_PER_LOAD;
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
      const nearIds = this.#codes?.nearest(query, shelves, count) ?? [];
      const rows = await this.db
        .selectFrom("sections")
        .crossJoin("section_vectors")
        .select(["sections.id", "source_id", "vectors"])
        .where("sections.id", "in", oneOf([...nearIds, ...alsoIds]))
        .whereRef("section_id", "=", "sections.id")
        .where("shelf", "in", oneOf(shelves))
        .where("model", "=", this.model)
        .where("dimensions", "=", query.length)
        .execute();
      // Memory hears nothing of removals, and learns of them here.
      const found = new Set(rows.map(({ id }) => id));
      const goneIds = nearIds.filter((id) => !found.has(id));
      for (const id of goneIds) this.#codes?.delete(id);
      if (goneIds.length > count / 4) continue;
      return new Map(
        rows.map(({ id, source_id, vectors }) => {
          const cosines = vectorsIn(vectors, query.length).map((vector) => cosine(query, vector));
          return [id, { sourceId: source_id, cosines: cosines.sort((a, b) => b - a) }];
        }),
      );
    }
  }

  async #startOver(): Promise<void> {
    const scattered = this.db
      .selectFrom("section_vectors")
      .select("id")
      .where("model", "=", this.model)
      .orderBy(sql`id * 2654435761 % 4294967296`)
      .limit(SAMPLE_SIZE);
    const rows = await this.db
      .selectFrom("section_vectors")
      .select(["id", "dimensions", "vectors"])
      .where("id", "in", scattered)
      .execute();
    this.#sample = rows.map(({ id, dimensions, vectors }) => {
      const all = vectorsIn(vectors, dimensions);
      return all[id % all.length]!.slice();
    });
    const centre = new Float32Array(this.dimensions ?? 0);
    for (const vector of this.#sample) {
      // One more than there are, so that a lone vector is not its own centre.
      normalised(vector).forEach((value, i) => (centre[i]! += value / (rows.length + 1)));
    }
    this.#codes = new SignCodes(centre);
  }
}
