import { LRUCache } from "lru-cache";

/** Fewer rows than this are quick to count again. */
const MANY = 200;
/** The more rows there are, the longer it takes a backfill to change their number by a tenth. */
const HOLDS_MS_PER_ROW = 2;

/** Figures that take a pass over rows. Those of many rows are remembered for a while. */
export class Tally<T extends { count: number }> {
  readonly #known: LRUCache<string, T>;

  constructor(
    private readonly take: (key: string) => Promise<T>,
    private readonly keeping: { max: number; ttl?: number } = { max: 1 },
  ) {
    this.#known = new LRUCache(keeping);
  }

  async read(key = ""): Promise<T> {
    const known = this.#known.get(key);
    if (known) return known;
    const taken = await this.take(key);
    const ttl = this.keeping.ttl ?? taken.count * HOLDS_MS_PER_ROW;
    if (taken.count >= MANY) this.#known.set(key, taken, { ttl });
    return taken;
  }
}
