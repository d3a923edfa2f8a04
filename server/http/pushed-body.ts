import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";

export interface Sink {
  /** False when the reader has enough, until the next `pull`. */
  write(text: string): boolean;
  end(): void;
}

export interface Source {
  pull(sink: Sink): void;
  cancel(): void;
}

const sources = new WeakMap<ReadableStream, Source>();

/** A body that any server can read as a stream, and that our own takes by `pushTo`. */
export function pushedBody(source: Source): ReadableStream<Uint8Array> {
  const body = new ReadableStream<Uint8Array>(
    {
      pull: (controller) =>
        source.pull({
          write(text) {
            controller.enqueue(Buffer.from(text));
            return false;
          },
          end: () => controller.close(),
        }),
      cancel: () => source.cancel(),
    },
    { highWaterMark: 0 },
  );
  sources.set(body, source);
  return body;
}

const asChunk = (text: string): string => `${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`;

/**
 * Sends such a body straight to the socket, or returns false for any other. Through the stream,
 * each write costs several promises, and Hono's adapter keeps one of them until the reply ends.
 */
export function pushTo(outgoing: ServerResponse, response: Response): boolean {
  if (response.headers.get("content-type") !== "text/event-stream") return false;
  const source = response.body && sources.get(response.body);
  const { socket } = outgoing;
  if (!source || !socket) return false;
  if (outgoing.destroyed) source.cancel();
  else {
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    pump(source, outgoing, socket);
  }
  return true;
}

function pump(source: Source, outgoing: ServerResponse, socket: Socket): void {
  const { chunkedEncoding } = outgoing;
  const { timeout = 0 } = socket;
  const sink: Sink = {
    write(text) {
      // `outgoing.write` would make four writes of each chunk, and join them again a tick later.
      const hasRoom = socket.write(chunkedEncoding ? asChunk(text) : text);
      if (!hasRoom) socket.setTimeout(timeout);
      return hasRoom;
    },
    end() {
      // A pipelined reply follows with the socket as we leave it.
      socket.off("drain", pull).setTimeout(timeout);
      outgoing.end();
    },
  };
  const pull = (): void => {
    // Only a reader that is behind is timed, since each write would move the timer.
    socket.setTimeout(0);
    source.pull(sink);
  };
  socket.on("drain", pull);
  outgoing.once("close", () => {
    socket.off("drain", pull);
    source.cancel();
  });
  pull();
}
