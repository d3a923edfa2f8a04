import { normalised, vectorsIn } from "../index/quantise";
import type { Db } from "../index/sections";
import type { Neighbours } from "./search-engine";
import { SignCodes } from "./sign-codes";

const ROWS_PER_LOAD = 300;

function centreOf(sample: Int8Array[]): Float32Array {
  const centre = new Float32Array(sample[0]?.length ?? 0);
  for (const vector of sample) {
    // One more than there are, so that a lone vector is not its own centre.
    normalised(vector).forEach((value, i) => (centre[i]! += value / (sample.length + 1)));
  }
  return centre;
}

/** Sign codes in memory, since SQLite's vector extensions are too slow with a filter. */
export class MemoryNeighbours implements Neighbours {
  readonly #codes: SignCodes;
  #loadedUpTo = 0;

  constructor(
    private readonly db: Db,
    private readonly model: string,
    sample: Int8Array[],
  ) {
    this.#codes = new SignCodes(centreOf(sample));
  }

  nearest(query: Float32Array, shelves: number[], count: number): Promise<number[]> {
    return Promise.resolve(this.#codes.nearest(query, shelves, count));
  }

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
    for (const { id, section_id, shelf, dimensions, vectors } of rows) {
      this.#codes.set(section_id, shelf, vectorsIn(vectors, dimensions));
      this.#loadedUpTo = id;
    }
    return rows.length === ROWS_PER_LOAD;
  }

  forget(sectionId: number): void {
    this.#codes.delete(sectionId);
  }
}
