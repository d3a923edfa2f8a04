/**
 * A cautious count for any model's tokeniser: three bytes a token, which is one token for each
 * Chinese or Japanese character and about a third more than English needs.
 */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

/** The start of a text, within the count of `estimateTokens`. */
export function clipToTokens(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  const room = new Uint8Array(Math.max(0, Math.floor(tokens - 1) * 3));
  return `${text.slice(0, new TextEncoder().encodeInto(text, room).read)}…`;
}
