import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { clusteredVector } from "./vector-data";

/** Each token ends in a letter that nothing else holds, so that a reader only has to count bytes. */
export const TOKEN_END = Buffer.from("ǂ");

/** What the model is to write for one question, and when it sent each token. */
export interface Script {
  tokens: number;
  tokensPerSecond: number;
  sentAt: number[];
}

export interface LoadModel {
  url: string;
  /** Returns the word that makes a question get this script. */
  expect(script: Script): string;
  close(): void;
}

const TICK_MS = 4;
const VECTORS = 1009;

const event = (fields: object): string =>
  `data: ${JSON.stringify({
    id: "chatcmpl-0123456789abcdefghijklmnopqrs",
    object: "chat.completion.chunk",
    created: 1_800_000_000,
    model: "scripted",
    ...fields,
  })}\n\n`;
const choice = (delta: object, finish_reason: string | null): string =>
  event({ choices: [{ index: 0, delta, logprobs: null, finish_reason }] });

const token = choice({ content: ` word${TOKEN_END.toString()}` }, null);
/** Framed once and written to the socket, as the model shares the cores with what is measured. */
const FRAME = Buffer.from(`${Buffer.byteLength(token).toString(16)}\r\n${token}\r\n`);

/** A Chat Completions and embeddings server that costs as little as it can. */
export async function startLoadModel(): Promise<LoadModel> {
  const expected = new Map<string, Script>();
  const writing = new Map<ServerResponse, Script & { startedAt: number }>();
  const vectors = Array.from({ length: VECTORS }, (_, seed) =>
    JSON.stringify(Array.from(clusteredVector(seed).subarray(0, 384), (it) => +it.toFixed(4))),
  );
  let [asked, embedded] = [0, 0];

  const ticking = setInterval(() => {
    for (const [response, { tokens, tokensPerSecond, sentAt, startedAt }] of writing) {
      const now = performance.now();
      const due = Math.min(tokens, ((now - startedAt) * tokensPerSecond) / 1000);
      const frames: Buffer[] = [];
      while (sentAt.length < due) {
        sentAt.push(now);
        frames.push(FRAME);
      }
      if (frames.length > 0) response.socket?.write(frames[1] ? Buffer.concat(frames) : FRAME);
      if (sentAt.length < tokens) continue;
      writing.delete(response);
      const usage = { prompt_tokens: 2000, completion_tokens: tokens };
      response.end(`${choice({}, "stop")}${event({ choices: [], usage })}data: [DONE]\n\n`);
    }
  }, TICK_MS);

  function embed(body: string, response: ServerResponse): void {
    const data = (JSON.parse(body) as { input: string[] }).input.map(
      (_, index) => `{"index":${index},"embedding":${vectors[embedded++ % VECTORS]}}`,
    );
    response.setHeader("content-type", "application/json").end(`{"data":[${data.join()}]}`);
  }

  function chat(body: string, response: ServerResponse): void {
    const word = /ticket\d+/.exec(body)?.[0] ?? "";
    const script = expected.get(word);
    if (!script) return void response.writeHead(400).end();
    expected.delete(word);
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    writing.set(response, { ...script, startedAt: performance.now() });
  }

  const server = createServer((request, response) => {
    const answer = request.url?.endsWith("/embeddings") ? embed : chat;
    void text(request).then((body) => answer(body, response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    expect(script) {
      const word = `ticket${++asked}`;
      expected.set(word, script);
      return word;
    },
    close() {
      clearInterval(ticking);
      server.close().closeAllConnections();
    },
  };
}
