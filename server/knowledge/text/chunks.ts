/** With a title in front, a chunk still fits the 512 tokens of the smallest embedding models. */
export const CHUNK_TOKENS = 320;
/** Tokens are counted as in `estimateTokens`, which is cautious in any language. */
const CHUNK_BYTES = CHUNK_TOKENS * 3;

/** Where to cut, best first: paragraphs, sentences, lines, clauses, words. */
const BREAKS = [/\n\s*\n/g, /[.!?]\s|[。！？]/g, /\n/g, /[,;]\s|[，、；]/g, /\s/g];

const encoder = new TextEncoder();

function lastBreak(window: string): number {
  const half = Math.floor(window.length / 2);
  for (const pattern of BREAKS) {
    const match = [...window.slice(half).matchAll(pattern)].at(-1);
    if (match) return half + match.index + match[0].length;
  }
  return window.length;
}

/** Cuts a text into pieces of about equal size, each within `CHUNK_TOKENS`. Joined, they are the text. */
export function chunksOf(text: string): string[] {
  const chunks: string[] = [];
  let bytes = Buffer.byteLength(text);
  let from = 0;
  while (bytes > CHUNK_BYTES) {
    // A cut falls short of the window's end, so the window is wider than an equal share.
    const room = Math.min(CHUNK_BYTES, (1.25 * bytes) / Math.ceil(bytes / CHUNK_BYTES));
    const { read } = encoder.encodeInto(text.slice(from, from + CHUNK_BYTES), new Uint8Array(room));
    const chunk = text.slice(from, from + lastBreak(text.slice(from, from + read)));
    chunks.push(chunk);
    from += chunk.length;
    bytes -= Buffer.byteLength(chunk);
  }
  chunks.push(text.slice(from));
  return chunks;
}
