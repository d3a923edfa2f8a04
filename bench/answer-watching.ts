import { randomUUID } from "node:crypto";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { ExchangeEvent, LiveEvent } from "../protocol/events";
import type { CookieSession } from "../tests/support/forum-session";

/** Text of a reply that a member's browser now holds, and whether the reply is stored with it. */
export type Sight = (text: string, isStored: boolean) => void;

interface BusMessage {
  channel: string;
  message_id: number;
  data: { type?: string; id?: number; post_number?: number; raw?: string; cooked?: string };
}

async function* chunksOf<T>(stream: ReadableStream<T>): AsyncIterable<T> {
  for (const reader = stream.getReader(); ;) {
    const { done, value } = await reader.read();
    if (done) return;
    yield value;
  }
}

async function textOf(response: Response): Promise<ReadableStream<string>> {
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${await response.text()}`);
  return response.body.pipeThrough(new TextDecoderStream());
}

/** Docent's stream, of the panel or of a topic. */
export async function watchDocent(response: Response, see: Sight): Promise<void> {
  let text = "";
  const messages = (await textOf(response)).pipeThrough(new EventSourceParserStream());
  for await (const { data } of chunksOf(messages)) {
    const event = JSON.parse(data) as ExchangeEvent | LiveEvent;
    if (event.type === "draft") text = event.answer;
    if (event.type === "text") text += event.delta;
    see(text, event.type === "end" || event.type === "posted");
  }
}

async function* busMessages(
  forumUrl: string,
  { cookies }: CookieSession,
  channels: string[],
  signal: AbortSignal,
): AsyncIterable<BusMessage> {
  const positions = Object.fromEntries(channels.map((channel) => [channel, 0]));
  const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
  const url = `${forumUrl}/message-bus/${randomUUID()}/poll`;
  for (;;) {
    const headers = { cookie, "content-type": "application/json" };
    const body = JSON.stringify(positions);
    const stream = await textOf(await fetch(url, { method: "POST", headers, body, signal }));
    let unread = "";
    for await (const chunk of chunksOf(stream)) {
      const batches = (unread + chunk).split("\r\n|\r\n");
      unread = batches.pop() ?? "";
      for (const message of batches.flatMap((batch) => JSON.parse(batch) as BusMessage[])) {
        if (message.channel in positions) positions[message.channel] = message.message_id;
        yield message;
      }
    }
  }
}

/** The forum's own announcements of a topic's posts, and the stream of Discourse AI. */
export async function watchTopic(
  forumUrl: string,
  member: CookieSession,
  { topicId, bot, signal }: { topicId: number; bot: string; signal: AbortSignal },
  see: Sight,
): Promise<void> {
  const channels = [`/topic/${topicId}`, `discourse-ai/ai-bot/topic/${topicId}`];
  // An announcement has no text, so a browser fetches the post while it goes on listening.
  async function fetchPost(id: number): Promise<void> {
    const reply = await member.xhr("GET", `/posts/${id}.json`);
    const { username = "", cooked = "" } = reply.body as { username?: string; cooked?: string };
    if (username.toLowerCase() === bot.toLowerCase()) see(cooked, true);
  }
  for await (const { data } of busMessages(forumUrl, member, channels, signal)) {
    const isNews = data.type === "created" || data.type === "revised";
    if (isNews && data.id && data.post_number !== 1) void fetchPost(data.id);
    else see(data.raw ?? data.cooked ?? "", false);
  }
}
