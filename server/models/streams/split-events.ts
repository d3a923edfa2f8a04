import { StringDecoder } from "node:string_decoder";
import { createParser } from "eventsource-parser";
import { type LeanReply, readBody } from "../../reply-body";
import type { PlainText } from "../wire";

export interface EventSink {
  text: (delta: string) => void;
  /** Any event but plain text. Returns true for the reply's last. */
  event: (data: string) => boolean;
  /** Follows each batch that arrives. */
  onRead: () => void;
}

/** Reads a body of server-sent events, until it ends or the sink has had the last. */
export async function splitEvents(
  reply: LeanReply | Response,
  { pattern, until }: PlainText,
  sink: EventSink,
): Promise<void> {
  const decoder = new StringDecoder();
  let [isDone, mayBePlain] = [false, true];
  const parser = createParser({
    onEvent({ data }) {
      if (!data || isDone) return;
      const text = mayBePlain ? pattern.exec(data)?.[1] : undefined;
      if (text !== undefined) return sink.text(text);
      if (until && data.includes(until)) mayBePlain = false;
      isDone = sink.event(data);
    },
  });
  await readBody(reply, (bytes) => {
    parser.feed(decoder.write(bytes));
    sink.onRead();
    return isDone;
  });
  parser.feed("\n\n");
}
