import { listen as listenOn } from "../server/http/listen";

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
  const server = await listenOn(handle, "127.0.0.1", port);
  let closing: Promise<void> | undefined;
  return { url: `http://127.0.0.1:${server.port}`, close: () => (closing ??= server.close()) };
}
