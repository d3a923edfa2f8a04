import type { Context } from "hono";
import type { Feed } from "../answers/broadcast";

const HEARTBEAT_MS = 15_000;
const encoder = new TextEncoder();

/** Server-sent events. What a slow reader has queued is at most one answer. */
export function eventStream<Event>(context: Context, feed: Feed<Event>): Response {
  let leave: (() => void) | undefined;
  let heartbeat: NodeJS.Timeout;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const write = (text: string): void => controller.enqueue(encoder.encode(`${text}\n\n`));
      heartbeat = setInterval(() => write(":"), HEARTBEAT_MS);
      leave = feed({
        send: (event) => write(`data: ${JSON.stringify(event)}`),
        close() {
          clearInterval(heartbeat);
          controller.close();
        },
      });
    },
    cancel() {
      clearInterval(heartbeat);
      leave?.();
    },
  });
  return context.body(body, 200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  });
}
