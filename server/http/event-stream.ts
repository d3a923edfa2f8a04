import type { Context } from "hono";
import type { ProgressEvent } from "../../protocol/events";
import type { Feed } from "../answers/broadcast";
import { stage } from "../stage";
import { pushedBody, type Sink, type Source } from "./pushed-body";

type Text = Extract<ProgressEvent, { type: "text" }>;

const HEARTBEAT_MS = 15_000;
/** Writes cost far more than the text in them, so text that comes faster than this is joined. */
const PACE_MS = 30;

const withOtherWrites = stage();

const isText = (event: { type: string }): event is Text => event.type === "text";
const frame = (event: object): string => `data: ${JSON.stringify(event)}\n\n`;
const textFrame = (delta: string): string => delta && frame({ type: "text", delta });

/** Text that waits is joined into one event, so a stalled reader holds no more than its answer. */
function eventSource<Event extends { type: string }>(feed: Feed<Event>): Source {
  /** What waits: whole events, and then the text that has come since. */
  let [frames, delta] = ["", ""];
  let hasEnded = false;
  let restsUntil = 0;
  let rest: NodeJS.Timeout | undefined;
  /** Set while the reader wants more. */
  let sink: Sink | undefined;

  function write(text: string): void {
    if (!sink?.write(text)) sink = undefined;
  }

  function flush(): void {
    const reader = sink;
    if (!reader) return;
    const now = performance.now();
    if (frames || delta) {
      if (now < restsUntil && !hasEnded) {
        rest ??= setTimeout(wake, Math.ceil(restsUntil - now));
        return;
      }
      if (delta) restsUntil = now + PACE_MS;
      const text = frames + textFrame(delta);
      frames = delta = "";
      write(text);
    }
    if (hasEnded) {
      stop();
      reader.end();
    }
  }

  function wake(): void {
    [rest, restsUntil] = [undefined, 0];
    flush();
  }

  function stop(): void {
    sink = undefined;
    clearInterval(heartbeat);
    clearTimeout(rest);
    leave();
  }

  const heartbeat = setInterval(() => write(":\n\n"), HEARTBEAT_MS);
  const leave = feed({
    send(event) {
      if (!frames && !delta) withOtherWrites(flush);
      if (isText(event)) delta += event.delta;
      else [frames, delta] = [frames + textFrame(delta) + frame(event), ""];
    },
    close() {
      hasEnded = true;
      // A reader that left before the response began never cancels it.
      clearInterval(heartbeat);
      flush();
    },
  });
  return {
    pull(given) {
      sink = given;
      flush();
    },
    cancel: stop,
  };
}

/** Server-sent events, written only as fast as they are read. */
export function eventStream<Event extends { type: string }>(
  context: Context,
  feed: Feed<Event>,
): Response {
  return context.body(pushedBody(eventSource(feed)), 200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  });
}
