import { createKernels, type Kernels } from "./kernels";

const SCALE = 32_767;

let kernels: Kernels | undefined;
let loaded: { query: Float32Array; scratch: Int8Array } | undefined;

/** Of a unit vector with a stored one. Comparing many with the same query is what is fast. */
export function cosine(query: Float32Array, vector: Int8Array): number {
  kernels ??= createKernels();
  if (loaded?.query !== query) {
    const padded = Math.ceil(query.length / 8) * 8;
    const memory = kernels.bytes(padded * 3).buffer;
    const scaled = new Int16Array(memory, 0, padded);
    for (let i = 0; i < query.length; i++) scaled[i] = Math.round(query[i]! * SCALE);
    loaded = { query, scratch: new Int8Array(memory, padded * 2, padded).fill(0) };
  }
  const { scratch } = loaded;
  scratch.set(vector);
  return kernels.projection(scratch.byteOffset, scratch.byteOffset + scratch.length) / SCALE || 0;
}
