import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import type { Session, SignedPayload } from "../protocol/session";
import type { Forum } from "./installed";
import { WORD } from "./load-model";

const ENDED = '{"type":"end"';
const LAST_CHUNK = "\r\n0\r\n\r\n";
const shared = Buffer.alloc(65_536);

/** A member's token, got as the theme gets it. */
export async function signIn(forum: Forum, url: string, username: string): Promise<string> {
  const json = async <T>(address: string, init: RequestInit): Promise<T> =>
    (await (await fetch(address, init)).json()) as T;
  const request = await json<SignedPayload>(`${url}/api/session/request`, { method: "POST" });
  const query = new URLSearchParams({ ...request }).toString();
  const headers = {
    "api-key": forum.adminKey,
    "api-username": username,
    "x-requested-with": "XMLHttpRequest",
  };
  const { redirect_url } = await json<{ redirect_url: string }>(
    `${forum.url}/session/sso_provider?${query}`,
    { headers },
  );
  const body = JSON.stringify(Object.fromEntries(new URL(redirect_url).searchParams));
  return (await json<Session>(`${url}/api/session`, { method: "POST", body })).token;
}

/** Rejects unless the answer ends well. `onToken` is called as each token arrives. */
export type Ask = (token: string, text: string, onToken: () => void) => Promise<void>;

/**
 * A connection for one question in the panel. It reads the socket itself, since an HTTP client would
 * cost as much as the server does.
 */
export async function connectTo(url: string): Promise<Ask> {
  const { hostname: host, port } = new URL(url);
  let onToken = (): void => undefined;
  let ending: string | undefined;
  let unread = "";
  function callback(length: number): true {
    const read = shared.toString("latin1", 0, length);
    if (read.startsWith("HTTP/") && !read.startsWith("HTTP/1.1 200"))
      socket.destroy(new Error(read));
    const end = ending === undefined ? read.indexOf(ENDED) : 0;
    const streamed = unread + (end < 0 ? read : read.slice(0, end));
    for (let at = -1; (at = streamed.indexOf(WORD, at + 1)) >= 0;) onToken();
    unread = streamed.slice(1 - WORD.length);
    if (end >= 0) ending = (ending ?? "") + read.slice(end);
    if (ending?.endsWith(LAST_CHUNK)) socket.destroy();
    return true;
  }
  const socket = connect({ host, port: Number(port), onread: { buffer: shared, callback } });
  await once(socket, "connect");
  const closed = once(socket, "close");

  return async (token, text, listener) => {
    onToken = listener;
    const body = JSON.stringify({ id: randomUUID(), text });
    const head = [
      "POST /api/exchanges HTTP/1.1",
      `host: ${host}:${port}`,
      `authorization: Bearer ${token}`,
      `content-length: ${Buffer.byteLength(body)}`,
    ];
    socket.write(`${head.join("\r\n")}\r\n\r\n${body}`);
    await closed;
    if (!ending?.includes('"status":"done"')) {
      throw new Error(`An answer did not end well: ${ending?.slice(-400)}`);
    }
  };
}
