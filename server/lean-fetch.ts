import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

const CONNECT_MS = 10_000;
/** Unpacked. Far more than a forum or a model sends, but an end for one that has gone wrong. */
const MOST_MEGABYTES = 64;
const BODILESS = [204, 205, 304];

const unread = new WeakMap<Response, AsyncIterable<Uint8Array>>();

/** Each piece is all that has arrived, however many chunks the sender made of it. */
async function* piecesOf(source: Readable): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const bytes of source as AsyncIterable<Buffer>) {
    size += bytes.length;
    if (size > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(`The reply is larger than ${MOST_MEGABYTES} MB`);
    }
    yield bytes;
  }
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
  const pieces = piecesOf(isPacked ? pipeline(incoming, createGunzip(), () => {}) : incoming);
  const body = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const piece = await pieces.next();
        if (piece.done) controller.close();
        else controller.enqueue(piece.value);
      },
      cancel: () => void incoming.destroy(),
    },
    { highWaterMark: 0 },
  );
  const response = new Response(body, init);
  unread.set(response, pieces);
  return response;
}

/** Any response's body. One from `leanFetch` is spared the web stream, which is slow on Node 20. */
export const bytesOf = (response: Response): AsyncIterable<Uint8Array> =>
  unread.get(response) ?? ((response.body ?? []) as AsyncIterable<Uint8Array>);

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
  request.on("timeout", () => {
    if (request.socket?.connecting) request.destroy(new Error("Connecting took too long"));
  });
  return responseOf(
    await new Promise((resolve, reject) => {
      request.on("response", resolve).on("error", reject).end(body);
    }),
  );
}
