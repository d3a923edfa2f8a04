import http, { type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { finished, pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { ReadTurns } from "./read-turns";

const CONNECT_MS = 10_000;
/** How long the rest of a body that nobody wants may take. Its end frees the connection for reuse. */
const DRAIN_MS = 1000;
/** Unpacked. Far more than a forum or a model sends, but an end for one that has gone wrong. */
const MOST_MEGABYTES = 64;
/** A larger piece shows a sender that is well ahead, and more is waiting. */
const TRICKLE_BYTES = 8192;
const BODILESS = [204, 205, 304];

const unread = new WeakMap<Response, { source: Readable; socket: Socket }>();
const turns = new ReadTurns();

/** Hands on all that has arrived, however many chunks the sender made of it. */
function readPieces(source: Readable, onPiece: (bytes: Buffer) => boolean | void): Promise<void> {
  return new Promise((resolve, reject) => {
    let size = 0;
    let draining: NodeJS.Timeout | undefined;
    source.on("readable", () => {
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
    });
    finished(source, (error) => {
      clearTimeout(draining);
      if (error) reject(error);
      else resolve();
    });
  });
}

/**
 * Reads any response's body, until it ends or `onPiece` returns true. No promise waits for each
 * piece: with many streams those outlive the young generation, and collecting them takes most time.
 */
export function readBody(
  response: Response,
  onPiece: (bytes: Buffer) => boolean | void,
): Promise<void> {
  const { source, socket } = unread.get(response) ?? {};
  if (!source || !socket) {
    return readPieces(Readable.from(response.body ?? [], { objectMode: false }), onPiece);
  }
  const { rest, leave } = turns.join(socket);
  return readPieces(source, (bytes) => {
    if (bytes.length < TRICKLE_BYTES) rest();
    return onPiece(bytes);
  }).finally(leave);
}

function responseOf(incoming: IncomingMessage): Response {
  const status = incoming.statusCode!;
  const headers = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
  const init = { status, headers: headers as [string, string][] };
  if (BODILESS.includes(status)) {
    incoming.resume();
    return new Response(null, init);
  }
  const isPacked = incoming.headers["content-encoding"] === "gzip";
  const source = isPacked ? pipeline(incoming, createGunzip(), () => {}) : incoming;
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        await readPieces(source, (bytes) => controller.enqueue(bytes));
        controller.close();
      },
      cancel: () => void incoming.destroy(),
    },
    { highWaterMark: 0 },
  );
  const response = new Response(body, init);
  unread.set(response, { source, socket: incoming.socket });
  return response;
}

/** Apart from the sending, so that these listeners do not keep the request's body in memory. */
function replyTo(request: ClientRequest): Promise<IncomingMessage> {
  request.once("response", () => request.setTimeout(0));
  request.on("timeout", () => {
    if (request.socket?.connecting) request.destroy(new Error("Connecting took too long"));
  });
  return new Promise((resolve, reject) => request.on("response", resolve).on("error", reject));
}

/**
 * `fetch` on Node's own HTTP client, for the forum and the models. The built-in one holds 20 MB more,
 * costs more for each token and has no limit on a reply. It follows no redirect.
 */
export async function leanFetch(url: RequestInfo | URL, init: RequestInit = {}): Promise<Response> {
  const address = new URL(url as string | URL);
  const headers = Object.fromEntries(new Headers(init.headers));
  let body: string | Buffer | undefined = typeof init.body === "string" ? init.body : undefined;
  if (init.body instanceof FormData) {
    const encoded = new Request(address, { method: "POST", body: init.body });
    headers["content-type"] = encoded.headers.get("content-type")!;
    body = Buffer.from(await encoded.arrayBuffer());
  }
  if (body !== undefined) headers["content-length"] = String(Buffer.byteLength(body));
  const { method, signal } = init;
  const options = { method, headers, signal: signal ?? undefined, timeout: CONNECT_MS };
  const request = (address.protocol === "https:" ? https : http).request(address, options);
  return responseOf(await replyTo(request.end(body)));
}
