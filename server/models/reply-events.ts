import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { readBody } from "../reply-body";
import { faultOf } from "./faults";
import type { Outcome, ReplyReader } from "./wire";

function eventFrom(data: string): unknown {
  const event = JSON.parse(data) as { error?: unknown } | null;
  if (event?.error) throw faultOf({ error: event.error });
  return event;
}

/**
 * Gives the reader the JSON events of a model's reply. `onRead` follows each batch that arrives. The
 * `openai` package can do this, but costs more than all the rest of a token's way to the member.
 */
export async function readReply(
  response: Response,
  reader: ReplyReader,
  onRead?: () => void,
): Promise<Outcome | undefined> {
  if (response.headers.get("content-type")?.includes("application/json")) {
    const reply: unknown = await response.json();
    if (typeof reply !== "object" || !reply || !("choices" in reply)) throw faultOf(reply);
    reader.take(reply);
    return reader.outcome();
  }
  const decoder = new StringDecoder();
  let isDone = false;
  const parser = createParser({
    onEvent({ data }) {
      if (!data || isDone || reader.takeText(data)) return;
      isDone = data.startsWith("[DONE]") || reader.take(eventFrom(data));
    },
  });
  await readBody(response, (bytes) => {
    parser.feed(decoder.write(bytes));
    onRead?.();
    return isDone;
  });
  parser.feed("\n\n");
  return reader.outcome();
}
