import { createHash } from "node:crypto";

// Codes are stored, so a change to anything here needs a migration that makes them again.
const BITS = 2048;
/** After one round, the zeros that pad a short vector would leave most bits copies of others. */
const ROUNDS = 2;

/** The Walsh-Hadamard transform, in place. The length is a power of two. */
function mix(values: Float32Array): void {
  for (let half = 1; half < values.length; half *= 2) {
    for (let from = 0; from < values.length; from += half * 2) {
      for (let i = from; i < from + half; i++) {
        const other = values[i + half]!;
        values[i + half] = values[i]! - other;
        values[i]! += other;
      }
    }
  }
}

/**
 * The signs of a vector after a fixed random rotation, as a PostgreSQL bit string. The share of
 * bits in which two codes differ estimates the angle between their vectors. An index needs one
 * width, and this gives the same for any model.
 */
export function fixedCode(vector: ArrayLike<number>): string {
  const size = Math.max(BITS, 2 ** Math.ceil(Math.log2(vector.length)));
  const flips = createHash("shake256", { outputLength: (size * ROUNDS) / 8 }).digest();
  const values = new Float32Array(size);
  values.set(vector);
  for (let round = 0; round < ROUNDS; round++) {
    for (let i = 0, bit = round * size; i < size; i++, bit++) {
      values[i]! *= ((flips[bit >> 3]! >> (bit & 7)) & 1) * 2 - 1;
    }
    mix(values);
  }
  const code = Buffer.alloc(BITS / 8);
  for (let i = 0; i < BITS; i++) code[i >> 3]! |= +(values[i]! > 0) << (i & 7);
  return `x${code.toString("hex")}`;
}
