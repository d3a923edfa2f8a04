import type { ServerResponse } from "node:http";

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

/**
 * Sends such a body straight to the socket, or returns undefined for any other. Through the stream,
 * each write costs several promises, and Hono's adapter keeps one of them until the reply ends.
 */
export function pushTo(outgoing: ServerResponse, response: Response): Promise<void> | undefined {
  if (response.headers.get("content-type") !== "text/event-stream") return undefined;
  const source = response.body && sources.get(response.body);
  if (!source) return undefined;
  return new Promise((resolve) => {
    const sink: Sink = {
      write: (text) => outgoing.write(text),
      end: () => resolve(void outgoing.end()),
    };
    const cancel = (): void => resolve(source.cancel());
    if (outgoing.destroyed) return cancel();
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    outgoing.on("drain", () => source.pull(sink)).once("close", cancel);
    source.pull(sink);
  });
}
