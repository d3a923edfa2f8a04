import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

const CONNECT_MS = 10_000;
/** Unpacked. Far more than a forum or a model sends, but an end for one that has gone wrong. */
const MOST_MEGABYTES = 64;
const BODILESS = [204, 205, 304];

function bodyOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const isPacked = incoming.headers["content-encoding"] === "gzip";
  const source: Readable = isPacked ? pipeline(incoming, createGunzip(), () => {}) : incoming;
  let [size, isOpen] = [0, true];
  return new ReadableStream({
    start(controller) {
      source
        .on("data", (bytes: Buffer) => {
          size += bytes.length;
          if (size > MOST_MEGABYTES * 2 ** 20) {
            source.destroy(new Error(`The reply is larger than ${MOST_MEGABYTES} MB`));
          } else if (isOpen) controller.enqueue(bytes);
        })
        .on("end", () => isOpen && controller.close())
        .on("error", (error) => controller.error(error));
    },
    cancel() {
      isOpen = false;
      source.destroy();
    },
  });
}

function responseOf(incoming: IncomingMessage): Response {
  const status = incoming.statusCode!;
  const headers = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
  const init = { status, headers: headers as [string, string][] };
  if (!BODILESS.includes(status)) return new Response(bodyOf(incoming), init);
  incoming.resume();
  return new Response(null, init);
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
  request.on("timeout", () => {
    if (request.socket?.connecting) request.destroy(new Error("Connecting took too long"));
  });
  return responseOf(
    await new Promise((resolve, reject) => {
      request.on("response", resolve).on("error", reject).end(body);
    }),
  );
}
