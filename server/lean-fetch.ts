import http, { type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { LeanReply } from "./reply-body";

export type Reply = Pick<Response, "status" | "ok" | "headers" | "text">;
export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Reply>;

const CONNECT_MS = 10_000;
const BODILESS = [204, 205, 304];

const shared = Buffer.allocUnsafeSlow(65_536);
/** Spares each read a buffer of its own and a stream's work. The HTTP parser copies what it keeps. */
const onread = {
  buffer: shared,
  callback(this: Socket, length: number): true {
    this.emit("data", shared.subarray(0, length));
    return true;
  },
};

function replyOf(incoming: IncomingMessage): LeanReply {
  const headers = new Headers(incoming.headers as Record<string, string>);
  const status = incoming.statusCode!;
  const hasBody = !BODILESS.includes(status);
  // Nobody may read it, and until then its connection is not free.
  if (!hasBody) incoming.resume();
  const isPacked = hasBody && headers.get("content-encoding") === "gzip";
  const source = isPacked ? pipeline(incoming, createGunzip(), () => {}) : incoming;
  return new LeanReply(status, headers, source);
}

/** Apart from the sending, so that these listeners do not keep the request's body in memory. */
function headOf(request: ClientRequest): Promise<IncomingMessage> {
  request.once("response", () => request.setTimeout(0));
  request.on("timeout", () => {
    if (request.socket?.connecting) request.destroy(new Error("Connecting took too long"));
  });
  // A parse error's packet lies in the shared buffer, where other replies will follow it.
  request.on("error", (error: Error & { rawPacket?: Buffer }) => delete error.rawPacket);
  return new Promise((resolve, reject) => request.on("response", resolve).on("error", reject));
}

/**
 * `fetch` on Node's own HTTP client, for the forum and the models. The built-in one holds 20 MB more,
 * costs more for each token and has no limit on a reply. It follows no redirect.
 */
export async function leanFetch(url: string | URL, init: RequestInit = {}): Promise<LeanReply> {
  const address = new URL(url);
  const headers = Object.fromEntries(new Headers(init.headers));
  let body: string | Buffer | undefined = typeof init.body === "string" ? init.body : undefined;
  if (init.body instanceof FormData) {
    const encoded = new Request(address, { method: "POST", body: init.body });
    headers["content-type"] = encoded.headers.get("content-type")!;
    body = Buffer.from(await encoded.arrayBuffer());
  }
  if (body !== undefined) headers["content-length"] = String(Buffer.byteLength(body));
  const { method, signal } = init;
  const options = { method, headers, onread, signal: signal ?? undefined, timeout: CONNECT_MS };
  const request = (address.protocol === "https:" ? https : http).request(address, options);
  return replyOf(await headOf(request.end(body)));
}
