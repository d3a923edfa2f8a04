/** The first pass reads no more of a code than this many 32-bit words. */
const FIRST_PASS_WORDS = 16;
/** How many sections the first pass hands on, for each that is wanted. */
const OVERSAMPLING = 8;

interface Slot {
  sectionId: number;
  shelf: number;
  /** Its codes are those from `first` up to `end`. */
  first: number;
  end: number;
}

/**
 * Every vector as one bit a dimension: which side of the centre it lies on. That is small enough
 * to keep in memory and scan whole, so a filter that leaves few sections loses none of them.
 */
export class SignCodes {
  readonly #words: number;
  #codes = new Int32Array(0);
  #count = 0;
  #unused = 0;
  readonly #slots = new Map<number, Slot>();
  readonly #shelves = new Map<number, Set<Slot>>();

  constructor(private readonly centre: Float32Array) {
    this.#words = Math.ceil(centre.length / 128) * 4;
  }

  get size(): number {
    return this.#slots.size;
  }

  set(sectionId: number, shelf: number, vectors: Int8Array[]): void {
    this.delete(sectionId);
    this.#makeRoom(vectors.length);
    const slot = { sectionId, shelf, first: this.#count, end: this.#count + vectors.length };
    for (const vector of vectors) this.#encode(vector, this.#codes, this.#count++ * this.#words);
    this.#slots.set(sectionId, slot);
    this.#shelves.set(shelf, (this.#shelves.get(shelf) ?? new Set<Slot>()).add(slot));
  }

  delete(sectionId: number): void {
    const slot = this.#slots.get(sectionId);
    if (!slot) return;
    this.#slots.delete(sectionId);
    this.#shelves.get(slot.shelf)?.delete(slot);
    this.#unused += slot.end - slot.first;
  }

  /** The sections on these shelves that seem nearest to a unit vector, by their nearest code. */
  nearest(query: Float32Array, shelves: number[], count: number): number[] {
    const table = this.#byteTable(query);
    const bytes = new Uint8Array(this.#codes.buffer);
    const length = this.#words * 4;
    const scored = this.#firstPass(query, shelves, count * OVERSAMPLING).map((slot) => {
      let best = -Infinity;
      for (let at = slot.first * length; at < slot.end * length; at += length) {
        let score = 0;
        for (let i = 0; i < length; i++) score += table[(i << 8) | bytes[at + i]!]!;
        if (score > best) best = score;
      }
      return { id: slot.sectionId, best };
    });
    return scored
      .sort((a, b) => b.best - a.best)
      .slice(0, count)
      .map(({ id }) => id);
  }

  /** By the number of differing bits, sorted by counting. */
  #firstPass(query: Float32Array, shelves: number[], count: number): Slot[] {
    const code = new Int32Array(this.#words);
    this.#encode(query, code, 0);
    const words = Math.min(this.#words, FIRST_PASS_WORDS);
    const byDistance = Array.from({ length: words * 32 + 1 }, (): Slot[] => []);
    let farthest = words * 32;
    let kept = 0;
    for (const shelf of shelves) {
      for (const slot of this.#shelves.get(shelf) ?? []) {
        const distance = leastDistance(code, words, this.#codes, slot);
        if (distance > farthest) continue;
        byDistance[distance]!.push(slot);
        kept++;
        while (kept - byDistance[farthest]!.length >= count) kept -= byDistance[farthest--]!.length;
      }
    }
    return byDistance
      .slice(0, farthest + 1)
      .flat()
      .slice(0, count);
  }

  /** For each byte of a code and each value it can have, how far that agrees with the query. */
  #byteTable(query: Float32Array): Float32Array {
    const table = new Float32Array(this.#words * 4 * 256);
    for (let i = 0; i < query.length; i++) {
      const row = (i >> 3) << 8;
      const bit = 1 << (i & 7);
      const weight = query[i]! - this.centre[i]!;
      for (let lower = 0; lower < bit; lower++)
        table[row + bit + lower] = table[row + lower]! + weight;
    }
    return table;
  }

  #encode(vector: Int8Array | Float32Array, into: Int32Array, at: number): void {
    let squares = 0;
    for (let i = 0; i < vector.length; i++) squares += vector[i]! * vector[i]!;
    const length = Math.sqrt(squares);
    for (let i = 0; i < vector.length; i++) {
      into[at + (i >> 5)]! |= Number(vector[i]! > this.centre[i]! * length) << (i & 31);
    }
  }

  /** Moving to a larger array also drops the codes of sections that were replaced. */
  #makeRoom(more: number): void {
    const words = this.#words;
    if ((this.#count + more) * words <= this.#codes.length) return;
    const codes = new Int32Array(Math.ceil((this.#count - this.#unused + more) * 1.5) * words);
    this.#count = this.#unused = 0;
    for (const slot of this.#slots.values()) {
      codes.set(this.#codes.subarray(slot.first * words, slot.end * words), this.#count * words);
      const first = this.#count;
      this.#count += slot.end - slot.first;
      slot.first = first;
      slot.end = this.#count;
    }
    this.#codes = codes;
  }
}

/** How many bits of each nibble are set. */
function nibbleCounts(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
}

function leastDistance(code: Int32Array, words: number, codes: Int32Array, slot: Slot): number {
  const stride = code.length;
  let least = words * 32;
  for (let at = slot.first * stride; at < slot.end * stride; at += stride) {
    let byteCounts = 0;
    for (let i = 0; i < words; i += 2) {
      const two =
        (nibbleCounts(code[i]! ^ codes[at + i]!) +
          nibbleCounts(code[i + 1]! ^ codes[at + i + 1]!)) |
        0;
      byteCounts = (byteCounts + (two & 0x0f0f0f0f) + ((two >>> 4) & 0x0f0f0f0f)) | 0;
    }
    const halves = (byteCounts & 0x00ff00ff) + ((byteCounts >>> 8) & 0x00ff00ff);
    const distance = (halves & 0xffff) + (halves >>> 16);
    if (distance < least) least = distance;
  }
  return least;
}
