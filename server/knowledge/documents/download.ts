import { createReadStream } from "node:fs";
import { extname } from "node:path";
import { deadlineIn } from "../../deadline";
import { UsageError } from "../../failure";

const MOST_MEGABYTES = 50;
const TIMEOUT_MS = 60_000;

export interface Download {
  bytes: Buffer;
  /** A media type from the web, or a file's extension. */
  type: string;
}

export class NotFound extends UsageError {}

export const isAddress = (location: string): boolean => /^https?:\/\//i.test(location);

async function readAll(stream: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of stream) {
    size += part.length;
    if (size > MOST_MEGABYTES * 2 ** 20) throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
    parts.push(part);
  }
  return Buffer.concat(parts);
}

/** The bytes of a file or a web address. */
export async function download(location: string): Promise<Download> {
  try {
    if (!isAddress(location)) {
      return {
        bytes: await readAll(createReadStream(location)),
        type: extname(location).toLowerCase(),
      };
    }
    const { ok, status, body, headers } = await fetch(location, {
      headers: { "user-agent": "Docent" },
      signal: deadlineIn(TIMEOUT_MS),
    });
    if (!ok || !body) {
      await body?.cancel();
      throw new ([404, 410].includes(status) ? NotFound : UsageError)(
        `${location}: HTTP ${status}`,
      );
    }
    const bytes = await readAll(body);
    return { bytes, type: headers.get("content-type")?.toLowerCase() ?? "" };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const { code, message, cause } = error as NodeJS.ErrnoException;
    const reasons: Record<string, string> = {
      ENOENT: "no such file",
      EISDIR: "it is a folder; name the files in it",
    };
    throw new UsageError(
      `${location}: ${reasons[code ?? ""] ?? (cause instanceof Error ? cause.message : message)}`,
    );
  }
}

export function textOf({ bytes, type }: Download): string {
  const charset = /charset="?([\w-]+)/.exec(type)?.[1] ?? "utf-8";
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // It is reported below, as is UTF-16, which decodes to nulls between the letters.
  }
  throw new Error(`it is not ${charset.toUpperCase()} text; save it as UTF-8`);
}
