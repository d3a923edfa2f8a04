/** Browsers offer `crypto.randomUUID` over HTTPS only, and forums under trial often lack it. */
export function randomUuid(): string {
  const hex = (length: number): string =>
    Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) =>
      (byte & 15).toString(16),
    ).join("");
  return `${hex(8)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(12)}`;
}
