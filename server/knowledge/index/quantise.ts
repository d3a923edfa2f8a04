/** A vector of length one, or of zeros. */
export function normalised(vector: ArrayLike<number>): Float32Array {
  const unit = new Float32Array(vector);
  let squares = 0;
  for (let i = 0; i < unit.length; i++) squares += unit[i]! * unit[i]!;
  const scale = squares > 0 ? 1 / Math.sqrt(squares) : 0;
  for (let i = 0; i < unit.length; i++) unit[i]! *= scale;
  return unit;
}

/** One byte a dimension. It keeps the direction, which is all that a cosine needs. */
export function quantised(vector: Float32Array): Int8Array {
  let largest = 0;
  for (let i = 0; i < vector.length; i++) largest = Math.max(largest, Math.abs(vector[i]!));
  const bytes = new Int8Array(vector.length);
  for (let i = 0; i < vector.length; i++) bytes[i] = Math.round((vector[i]! * 127) / largest);
  return bytes;
}

export function vectorsIn(blob: Uint8Array | ArrayBuffer, dimensions: number): Int8Array[] {
  const bytes = ArrayBuffer.isView(blob)
    ? new Int8Array(blob.buffer, blob.byteOffset, blob.length)
    : new Int8Array(blob);
  return Array.from({ length: bytes.length / dimensions }, (_, index) =>
    bytes.subarray(index * dimensions, (index + 1) * dimensions),
  );
}
