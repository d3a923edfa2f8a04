import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { z } from "zod";
import { deadlineIn } from "../../deadline";
import type { Download } from "../../knowledge/documents/download";
import type { PageText } from "../../knowledge/documents/page-text";
import { clipToTokens } from "../../models/tokens";
import { packagePath } from "../../package-root";
import type { ToolContext } from "../tool";

export interface DocumentText {
  title: string;
  text: string;
}

const TIME_LIMIT_MS = 10_000;
const MOST_QUEUED = 8;
let queue: Promise<unknown> = Promise.resolve();
let queued = 0;

async function inWorker(file: Download, signal: AbortSignal): Promise<DocumentText> {
  signal.throwIfAborted();
  const worker = new Worker(packagePath("dist", "node", "document-text.worker.mjs"), {
    workerData: file,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 512 },
  });
  try {
    const limit = deadlineIn(TIME_LIMIT_MS);
    const [result] = (await once(worker, "message", {
      signal: AbortSignal.any([signal, limit]),
    }).catch((error: Error) => {
      throw new Error(`It cannot be read: ${limit.aborted ? "it takes too long." : error.message}`);
    })) as [PageText];
    return { title: result.title ?? "", text: result.markdown };
  } finally {
    await worker.terminate();
  }
}

/** Strangers' files are parsed one at a time, in a thread that can be ended. */
export function readDocument(file: Download, signal: AbortSignal): Promise<DocumentText> {
  if (queued === MOST_QUEUED) return Promise.reject(new Error("Too many files are being read."));
  queued++;
  const reading = queue.then(() => inWorker(file, signal)).finally(() => queued--);
  queue = reading.catch(() => undefined);
  return reading;
}

export const partNumber = z.coerce
  .number()
  .int()
  .min(0)
  .max(9999)
  .optional()
  .describe("Of a long text, from 1");

/** Cites as much of a text as the model has room for, and says how to get the rest. */
export function citePart(
  source: DocumentText & { url: string },
  part: number | undefined,
  context: ToolContext,
): string {
  const room = Math.floor(context.sourceTokens * 0.8);
  const parts: string[] = [];
  for (let start = 0; start < source.text.length;) {
    const ahead = source.text.slice(start, start + room * 3 + 1);
    const clipped = clipToTokens(ahead, room);
    const text = clipped === ahead ? ahead : clipped.slice(0, -1);
    parts.push(text);
    start += text.length;
  }
  if (!source.text.trim())
    throw new Error("It has no text that can be read; it may be a scan or need scripts.");
  const text = parts[(part || 1) - 1];
  if (text === undefined) throw new Error(`The last part is ${parts.length}.`);
  const cited = context.cite([{ ...source, title: source.title.slice(0, 200), text }]);
  return parts.length > 1 ? `Part ${part || 1} of ${parts.length}.\n${cited}` : cited;
}
