import type { Context } from "hono";
import type { ProgressEvent } from "../../protocol/events";
import type { Feed } from "../answers/broadcast";

type Text = Extract<ProgressEvent, { type: "text" }>;

const HEARTBEAT_MS = 15_000;
/** Writes cost far more than the text in them, so text that comes faster than this is joined. */
const PACE_MS = 35;

const isText = (event?: { type: string }): event is Text => event?.type === "text";

/**
 * Server-sent events, written only as fast as they are read. Text that waits is joined into one
 * event, so a stalled reader holds no more than its answer.
 */
export function eventStream<Event extends { type: string }>(
  context: Context,
  feed: Feed<Event>,
): Response {
  let waiting: (Event | Text)[] = [];
  let [isWanted, isResting, hasEnded] = [false, false, false];
  let controller: ReadableStreamDefaultController<Uint8Array>;

  function write(text: string): void {
    isWanted = false;
    controller.enqueue(Buffer.from(text));
  }

  function flush(): void {
    if (!isWanted) return;
    if (waiting.length > 0) {
      const text = waiting.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
      isResting = isText(waiting.at(-1));
      if (isResting) rest.refresh();
      waiting = [];
      write(text);
    }
    if (hasEnded) {
      stop();
      controller.close();
    }
  }

  function stop(): void {
    isWanted = false;
    clearInterval(heartbeat);
    clearTimeout(rest);
    leave();
  }

  const heartbeat = setInterval(() => isWanted && write(":\n\n"), HEARTBEAT_MS);
  const rest = setTimeout(() => {
    isResting = false;
    flush();
  }, PACE_MS);
  const leave = feed({
    send(event) {
      const last = waiting.at(-1);
      if (isText(event) && isText(last)) {
        waiting[waiting.length - 1] = { type: "text", delta: last.delta + event.delta };
      } else waiting.push(event);
      if (!isResting) flush();
    },
    close() {
      hasEnded = true;
      // A reader that left before the response began never cancels it.
      clearInterval(heartbeat);
      flush();
    },
  });
  const body = new ReadableStream<Uint8Array>(
    {
      start: (given) => void (controller = given),
      pull() {
        isWanted = true;
        if (!isResting || hasEnded) flush();
      },
      cancel: stop,
    },
    { highWaterMark: 0 },
  );
  return context.body(body, 200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  });
}
