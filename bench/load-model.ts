import { once } from "node:events";
import { writeSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { clusteredVector } from "./vector-data";

/** Every token. Nothing else holds it, so a reader only has to count. */
export const WORD = "zqx";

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

interface Reply extends Omit<Script, "tokensPerSecond"> {
  response: ServerResponse;
  /** The socket's. Writing to it takes half the time that the socket's stream does. */
  descriptor: number;
  msPerToken: number;
  startedAt: number;
  nextAt: number;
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

const token = choice({ content: ` ${WORD}` }, null);
/** Framed once and written to the socket, as the model shares the cores with what is measured. */
const FRAME = Buffer.from(`${Buffer.byteLength(token).toString(16)}\r\n${token}\r\n`);

/** A Chat Completions and embeddings server that costs as little as it can. */
export async function startLoadModel(): Promise<LoadModel> {
  const expected = new Map<string, Script>();
  const writing = new Set<Reply>();
  const vectors = Array.from({ length: VECTORS }, (_, seed) =>
    JSON.stringify(Array.from(clusteredVector(seed).subarray(0, 384), (it) => +it.toFixed(4))),
  );
  let [asked, embedded] = [0, 0];

  function write(reply: Reply, now: number): void {
    const { response, tokens, sentAt, startedAt, msPerToken } = reply;
    const due = Math.min(tokens, Math.floor((now - startedAt) / msPerToken) + 1) - sentAt.length;
    for (let i = 0; i < due; i++) sentAt.push(now);
    writeSync(reply.descriptor, due === 1 ? FRAME : Buffer.alloc(due * FRAME.length, FRAME));
    reply.nextAt = startedAt + sentAt.length * msPerToken;
    if (sentAt.length < tokens) return;
    writing.delete(reply);
    const usage = { prompt_tokens: 2000, completion_tokens: tokens };
    response.end(`${choice({}, "stop")}${event({ choices: [], usage })}data: [DONE]\n\n`);
  }

  const ticking = setInterval(() => {
    const now = performance.now();
    for (const reply of writing) if (reply.nextAt < now) write(reply, performance.now());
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
    const { tokens, sentAt, tokensPerSecond } = script;
    const startedAt = performance.now();
    const reply: Reply = {
      response,
      descriptor: (response.socket as unknown as { _handle: { fd: number } })._handle.fd,
      tokens,
      sentAt,
      msPerToken: 1000 / tokensPerSecond,
      startedAt,
      nextAt: startedAt,
    };
    writing.add(reply);
    response.on("close", () => writing.delete(reply));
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
