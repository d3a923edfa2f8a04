import type { Socket } from "node:net";
import { finished, Readable } from "node:stream";
import { ReadTurns } from "./read-turns";
import { stage } from "./stage";

/** How long the rest of a body that nobody wants may take. Its end frees the connection for reuse. */
const DRAIN_MS = 1000;
/** Unpacked. Far more than a forum or a model sends, but an end for one that has gone wrong. */
const MOST_MEGABYTES = 64;
/** A larger piece shows a sender that is well ahead, and more is waiting. */
const TRICKLE_BYTES = 8192;

/** Returns true when it has had enough. */
type OnPiece = (bytes: Buffer) => boolean | void;

const turns = new ReadTurns();
const withOtherReads = stage();

/** Hands on all that has arrived, however many chunks the sender made of it. */
function readPieces(
  source: Readable,
  onPiece: OnPiece,
  schedule = (read: () => void): void => read(),
): Promise<void> {
  return new Promise((resolve, reject) => {
    let size = 0;
    let draining: NodeJS.Timeout | undefined;
    function read(): void {
      try {
        for (let bytes: Buffer | null; (bytes = source.read() as Buffer | null);) {
          size += bytes.length;
          if (size > MOST_MEGABYTES * 2 ** 20) {
            throw new Error(`The reply is larger than ${MOST_MEGABYTES} MB`);
          }
          if (draining || !onPiece(bytes)) continue;
          draining = setTimeout(() => source.destroy(), DRAIN_MS).unref();
          resolve();
        }
      } catch (error) {
        source.destroy(error as Error);
      }
    }
    source.on("readable", () => schedule(read));
    finished(source, (error) => {
      clearTimeout(draining);
      if (error) reject(error);
      else resolve();
    });
  });
}

/** The part of a `Response` that Docent and the `openai` package use, without a web stream's cost. */
export class LeanReply {
  constructor(
    readonly status: number,
    readonly headers: Headers,
    readonly source: Readable,
    readonly socket: Socket,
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
  if (!(reply instanceof LeanReply)) {
    return readPieces(Readable.from(reply.body ?? [], { objectMode: false }), onPiece);
  }
  const { rest, leave } = turns.join(reply.socket);
  function take(bytes: Buffer): boolean | void {
    if (bytes.length < TRICKLE_BYTES) rest();
    return onPiece(bytes);
  }
  return readPieces(reply.source, take, withOtherReads).finally(leave);
}
