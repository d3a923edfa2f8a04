import { quantised } from "../index/quantise";
import { createKernels, type Kernels } from "../search/kernels";

/** Of longer codes, a first pass reads only the start, from a copy that has nothing in between. */
const HEAD_BYTES = 64;
/** How many sections are handed on by the pass over those heads, and by the one over whole codes. */
const AFTER_HEADS = 2000;
const AFTER_CODES = 400;

interface Shelf {
  isWanted: boolean;
}

interface Slot {
  sectionId: number;
  shelf: Shelf;
  /** Its codes are those from `first` up to `end`. */
  first: number;
  end: number;
  /** The one that was nearest to the last query. */
  nearest: number;
}

/** The wanted slots with the fewest bits that differ from the query's, sorted by counting. */
function closest(
  slots: Iterable<Slot>,
  { nearestCode }: Kernels,
  length: number,
  count: number,
): Slot[] {
  const byDistance = new Array<Slot[] | undefined>(length * 8 + 1);
  let farthest = length * 8;
  let kept = 0;
  for (const slot of slots) {
    if (!slot.shelf.isWanted) continue;
    const found = nearestCode(slot.first * length, slot.end * length, length);
    if (found >>> 16 > farthest) continue;
    slot.nearest = slot.first + (found & 0xffff);
    (byDistance[found >>> 16] ??= []).push(slot);
    kept++;
    for (let last; kept - (last = byDistance[farthest]?.length ?? 0) >= count; farthest--)
      kept -= last;
  }
  return byDistance.slice(0, farthest + 1).flatMap((it) => it ?? []);
}

/**
 * Every vector as one bit a dimension: which side of the centre it lies on. That is small enough
 * to keep in memory and scan whole, so a filter that leaves few sections loses none of them.
 */
export class SignCodes {
  readonly #heads = createKernels();
  readonly #codes = createKernels();
  readonly #codeBytes: number;
  readonly #headBytes: number;
  /** In the order of their codes. */
  readonly #slots = new Map<number, Slot>();
  readonly #shelves = new Map<number, Shelf>();
  /** Code 0 is the query's. */
  #count = 1;
  #unused = 0;

  constructor(private readonly centre: Float32Array) {
    this.#codeBytes = Math.ceil(centre.length / 128) * 16;
    this.#headBytes = Math.min(this.#codeBytes, HEAD_BYTES);
  }

  set(sectionId: number, shelfId: number, vectors: Int8Array[]): void {
    this.delete(sectionId);
    if (this.#unused > this.#count / 4) this.#compact();
    const first = this.#count;
    for (const vector of vectors) this.#encode(vector, this.#count++);
    const shelf = this.#shelves.get(shelfId) ?? { isWanted: false };
    this.#shelves.set(shelfId, shelf);
    this.#slots.set(sectionId, { sectionId, shelf, first, end: this.#count, nearest: first });
  }

  delete(sectionId: number): void {
    const slot = this.#slots.get(sectionId);
    this.#slots.delete(sectionId);
    if (slot) this.#unused += slot.end - slot.first;
  }

  /** The sections on these shelves that seem nearest to a unit vector, by their nearest code. */
  nearest(query: Float32Array, shelves: number[], count: number): number[] {
    const wanted = new Set(shelves);
    for (const [id, shelf] of this.#shelves) shelf.isWanted = wanted.has(id);
    this.#encode(quantised(query), 0);
    const length = this.#codeBytes;
    const codes = this.#codes.bytes(this.#count * length);
    const table = this.#byteTable(query);
    const slots = this.#slots.values();
    const byHeads =
      this.#headBytes < length ? closest(slots, this.#heads, this.#headBytes, AFTER_HEADS) : slots;
    const scored = closest(byHeads, this.#codes, length, AFTER_CODES).map(
      ({ sectionId, nearest }) => {
        let score = 0;
        for (let i = 0, at = nearest * length; i < length; i++)
          score += table[(i << 8) | codes[at + i]!]!;
        return { sectionId, score };
      },
    );
    scored.sort((a, b) => b.score - a.score);
    return scored.slice(0, count).map(({ sectionId }) => sectionId);
  }

  /** For each byte of a code and each value it can have, how far that agrees with the query. */
  #byteTable(query: Float32Array): Float32Array {
    const table = new Float32Array(this.#codeBytes * 256);
    for (let i = 0; i < query.length; i++) {
      const row = (i >> 3) << 8;
      const bit = 1 << (i & 7);
      const weight = query[i]! - this.centre[i]!;
      for (let lower = 0; lower < bit; lower++)
        table[row + bit + lower] = table[row + lower]! + weight;
    }
    return table;
  }

  #encode(vector: Int8Array, index: number): void {
    const { centre } = this;
    const at = index * this.#codeBytes;
    const codes = this.#codes.bytes(at + this.#codeBytes).fill(0, at, at + this.#codeBytes);
    let squares = 0;
    for (let i = 0; i < vector.length; i++) squares += vector[i]! * vector[i]!;
    const length = Math.sqrt(squares);
    for (let i = 0; i < vector.length; i++) {
      codes[at + (i >> 3)]! |= +(vector[i]! > centre[i]! * length) << (i & 7);
    }
    if (this.#headBytes === this.#codeBytes) return;
    const head = codes.subarray(at, at + this.#headBytes);
    this.#heads.bytes((index + 1) * head.length).set(head, index * head.length);
  }

  /** Closes the gaps that replaced sections have left. */
  #compact(): void {
    const arrays = [
      [this.#codes.bytes(0), this.#codeBytes],
      [this.#heads.bytes(0), this.#headBytes],
    ] as const;
    this.#count = 1;
    this.#unused = 0;
    for (const slot of this.#slots.values()) {
      const { first, end } = slot;
      for (const [bytes, each] of arrays)
        bytes.copyWithin(this.#count * each, first * each, end * each);
      slot.first = this.#count;
      slot.end = this.#count += end - first;
    }
  }
}
