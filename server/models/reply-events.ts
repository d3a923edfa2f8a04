import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { bytesOf } from "../lean-fetch";
import { faultOf } from "./faults";

function eventFrom(data: string): unknown {
  const event = JSON.parse(data) as { error?: unknown } | null;
  if (event?.error) throw faultOf({ error: event.error });
  return event;
}

/**
 * The JSON events of a model's reply, in the batches in which they arrive. `onRead` follows each. The `openai` package has such a reader, but it costs more
 * than all the rest of a token's way to the member.
 */
export async function* replyEvents(
  response: Response,
  onRead?: () => void,
): AsyncIterable<Iterable<unknown>> {
  const isWhole = response.headers.get("content-type")?.includes("application/json");
  const decoder = new StringDecoder();
  const ready: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => ready.push(data) });
  let [whole, isDone] = ["", false];

  function* take(text: string): Iterable<unknown> {
    parser.feed(text);
    for (const data of ready.splice(0)) {
      isDone ||= data.startsWith("[DONE]");
      if (data && !isDone) yield eventFrom(data);
    }
  }

  for await (const bytes of bytesOf(response)) {
    if (isWhole) whole += decoder.write(bytes);
    else yield take(decoder.write(bytes));
    onRead?.();
  }
  if (!isWhole) {
    yield take("\n\n");
    return;
  }
  const reply: unknown = JSON.parse(whole);
  if (typeof reply !== "object" || !reply || !("choices" in reply)) throw faultOf(reply);
  yield [reply];
}
