import type { Download } from "../../knowledge/documents/download";

interface Reply {
  headers: Pick<Headers, "get">;
  body: unknown;
}

export const MEGABYTE = 1_048_576;

/** Counts the bytes after decompression, and stops reading at the limit. */
export async function readCapped({ headers, body }: Reply, limit: number): Promise<Download> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > limit) throw new Error(`It is larger than ${limit / MEGABYTE} MB.`);
    chunks.push(chunk);
  }
  return { type: headers.get("content-type")?.toLowerCase() ?? "", bytes: Buffer.concat(chunks) };
}
