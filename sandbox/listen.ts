import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";

export interface Listener {
  /** Without a trailing slash. */
  url: string;
  close: () => Promise<void>;
}

/** Serves on loopback only. Port 0 picks a free one. */
export async function listen(
  port: number,
  handle: (request: Request) => Response | Promise<Response>,
): Promise<Listener> {
  const listener = getRequestListener(handle, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      if (!server.listening) return;
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
