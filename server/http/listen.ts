import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { UsageError } from "../failure";
import { pushTo } from "./pushed-body";

export interface Listening {
  port: number;
  close(): Promise<void>;
}

const MOST_CONNECTIONS = 10_000;
const BACKLOG = 4096;
/** For a request to arrive, for a connection to stay silent, and for a finished reply to be read. */
const PATIENCE_MS = 60_000;

export async function listen(
  fetch: (request: Request) => Response | Promise<Response>,
  host: string,
  port: number,
  patienceMs = PATIENCE_MS,
): Promise<Listening> {
  const handle = getRequestListener(async (request, { outgoing }) => {
    const response = await fetch(request);
    return pushTo(outgoing as ServerResponse, response) ? RESPONSE_ALREADY_SENT : response;
  });
  function respond(request: IncomingMessage, response: ServerResponse): void {
    // Silence before the reply begins is ours, not the reader's.
    response.on("timeout", () => response.headersSent && response.destroy());
    // A reader that takes a byte now and then is never silent.
    response.once("prefinish", () => {
      if (response.destroyed) return;
      const timer = setTimeout(() => response.destroy(), patienceMs);
      response.once("close", () => clearTimeout(timer));
    });
    void handle(request, response);
  }
  const server = createServer(
    {
      requestTimeout: patienceMs,
      connectionsCheckingInterval: patienceMs / 10,
      // Longer than proxies keep theirs, or they would send a request down one that is closing.
      keepAliveTimeout: patienceMs * 2.5,
    },
    respond,
  ).setTimeout(patienceMs);
  server.maxConnections = MOST_CONNECTIONS;
  try {
    await once(server.listen(port, host, BACKLOG), "listening");
  } catch (error) {
    throw new UsageError(`Cannot listen on ${host}:${port}. ${(error as Error).message}`);
  }
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
