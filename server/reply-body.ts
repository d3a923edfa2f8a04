import { finished, Readable } from "node:stream";
import { stage } from "./stage";

/** How long the rest of a body that nobody wants may take. Its end frees the connection for reuse. */
export const DRAIN_MS = 1000;
/** Unpacked. Far more than a forum or a model sends, but an end for one that has gone wrong. */
const MOST_MEGABYTES = 64;

/** Returns true when it has had enough. */
type OnPiece = (bytes: Buffer) => boolean | void;

/** More would push one another's data out of the processor's cache. */
const withOtherReads = stage(32);

/** Most chunks hold one token, and a stream's own buffering would cost more than all else does. */
function onEachChunk(source: Readable, take: (chunk: Buffer) => void): void {
  for (let early: Buffer | null; (early = source.read() as Buffer | null);) take(early);
  source.resume();
  const push = source.push.bind(source);
  source.push = (chunk: Buffer | null) => (chunk ? (take(chunk), true) : push(chunk));
}

/** Hands on all that has arrived, however many chunks the sender made of it. */
function readPieces(source: Readable, onPiece: OnPiece): Promise<void> {
  return new Promise((resolve, reject) => {
    let size = 0;
    let chunks: Buffer[] | undefined;
    let draining: NodeJS.Timeout | undefined;
    function handOn(): void {
      const bytes = chunks && (chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
      chunks = undefined;
      try {
        if (!bytes || draining || !onPiece(bytes)) return;
        draining = setTimeout(() => source.destroy(), DRAIN_MS).unref();
        resolve();
      } catch (error) {
        fail(error as Error);
      }
    }
    function fail(error: Error): void {
      reject(error);
      source.destroy();
    }
    finished(source, (error) => {
      handOn();
      clearTimeout(draining);
      if (error) reject(error);
      else resolve();
    });
    onEachChunk(source, (chunk) => {
      size += chunk.length;
      if (size > MOST_MEGABYTES * 2 ** 20)
        return fail(new Error(`The reply is larger than ${MOST_MEGABYTES} MB`));
      if (chunks) return void chunks.push(chunk);
      chunks = [chunk];
      withOtherReads(handOn);
    });
  });
}

/** The part of a `Response` that Docent and the `openai` package use, without a web stream's cost. */
export class LeanReply {
  constructor(
    readonly status: number,
    readonly headers: Headers,
    readonly source: Readable,
  ) {}

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  /** The `openai` package cancels it before a retry. */
  get body(): ReadableStream {
    return Readable.toWeb(this.source) as ReadableStream;
  }

  async text(): Promise<string> {
    const pieces: Buffer[] = [];
    await readPieces(this.source, (bytes) => void pieces.push(bytes));
    return new TextDecoder().decode(Buffer.concat(pieces));
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}

/**
 * Reads a streamed body, until it ends or `onPiece` has had enough. No promise waits for each piece:
 * with many streams those outlive the young generation, and collecting them takes most time.
 */
export function readBody(reply: LeanReply | Response, onPiece: OnPiece): Promise<void> {
  const source =
    reply instanceof LeanReply
      ? reply.source
      : Readable.from(reply.body ?? [], { objectMode: false });
  return readPieces(source, onPiece);
}
