import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { UsageError } from "../failure";

export interface Listening {
  port: number;
  close(): Promise<void>;
}

export async function listen(
  fetch: (request: Request) => Response | Promise<Response>,
  host: string,
  port: number,
): Promise<Listening> {
  const handle = getRequestListener(fetch);
  const server = createServer((request, response) => void handle(request, response));
  try {
    await once(server.listen(port, host), "listening");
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
