import { faultOf } from "./faults";
import { RelayedReply } from "./streams/relay";
import { type EventSink, splitEvents } from "./streams/split-events";
import type { Outcome, Progress, WireFormat } from "./wire";

function eventFrom(data: string): unknown {
  const event = JSON.parse(data) as { error?: unknown } | null;
  if (event?.error) throw faultOf({ error: event.error });
  return event;
}

/**
 * Reads the JSON events of a model's reply. `onRead` follows each batch that arrives. The
 * `openai` package can do this, but costs more than all the rest of a token's way to the member.
 */
export async function readReply(
  response: Response,
  format: WireFormat,
  progress: Progress,
  onRead: () => void,
): Promise<Outcome | undefined> {
  const reader = format.reader(progress);
  if (response.headers.get("content-type")?.includes("application/json")) {
    const reply: unknown = JSON.parse(await response.text());
    if (typeof reply !== "object" || !reply || !("choices" in reply)) throw faultOf(reply);
    reader.take(reply);
    return reader.outcome();
  }
  const sink: EventSink = {
    text: progress.text,
    event: (data) => data.startsWith("[DONE]") || reader.take(eventFrom(data)),
    onRead,
  };
  await (response instanceof RelayedReply
    ? response.splitEvents(format.plainText, sink)
    : splitEvents(response, format.plainText, sink));
  return reader.outcome();
}
