import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type RequestListener,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export interface ChatBody {
  model: string;
  messages: { role: string; content: string; [field: string]: unknown }[];
  tools?: { function: { name: string; description: string; parameters: unknown } }[];
  [field: string]: unknown;
}

export interface Script {
  /** A string is sent word by word, and a list delta by delta. */
  text?: string | string[];
  /** Arguments that are a string are sent as they are, so they can be malformed. */
  toolCalls?: { name: string; arguments: unknown }[];
  status?: number;
  /** The body's `error`. With no `status`, it comes as an event after the text. */
  error?: string | Record<string, unknown>;
  headers?: Record<string, string>;
  finish?: string;
  /** After the text: reset the connection, or hold it open in silence. */
  then?: "cut" | "stall";
  tokensPerSecond?: number;
  /** Sends the text as one JSON reply, as for a request that did not ask for a stream. */
  whole?: boolean;
  /** False leaves the usage out. */
  usage?: false;
}

export type Reply = (body: ChatBody) => string | Script | Promise<string | Script>;

export interface ModelRequest {
  body: ChatBody;
  headers: IncomingHttpHeaders;
  /** The client hung up before the reply was complete. */
  aborted: boolean;
}

export interface ScriptedModel {
  url: string;
  requests: ModelRequest[];
  reply(next: Reply): void;
  close(): Promise<void>;
}

interface Options {
  reply?: Reply;
  firstTokenMs?: number;
  tokensPerSecond?: number;
  port?: number;
  /** Answers every path but that of chat completions. */
  otherwise?: RequestListener;
}

const DEFAULT_ANSWER = "The forum covers this in its first source [1].";

/** A scripted Chat Completions server on loopback. */
export async function startModel(options: Options = {}): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  let reply = options.reply ?? (() => DEFAULT_ANSWER);
  let callCount = 0;
  const { otherwise = (_request, response) => void response.writeHead(404).end() } = options;

  async function stream(script: Script, request: ModelRequest, response: ServerResponse) {
    const send = (data: unknown) =>
      new Promise((done) => response.write(`data: ${JSON.stringify(data)}\n\n`, done));
    const sendDelta = (delta: object, finish_reason: string | null = null) =>
      send({ object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] });
    const { text = [], toolCalls = [], tokensPerSecond = options.tokensPerSecond } = script;
    const deltas = typeof text === "string" ? text.split(/(?<=\s)(?=\S)/) : text;

    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    if (options.firstTokenMs) await sleep(options.firstTokenMs);
    const startedAt = performance.now();
    for (const [index, content] of deltas.entries()) {
      const wait =
        tokensPerSecond && startedAt + (index * 1000) / tokensPerSecond - performance.now();
      if (wait && wait > 0) await sleep(wait);
      if (request.aborted) return;
      await sendDelta({ content });
    }
    for (const [index, { name, arguments: input }] of toolCalls.entries()) {
      const id = `call_${++callCount}`;
      const written = typeof input === "string" ? input : JSON.stringify(input);
      await sendDelta({ tool_calls: [{ index, id, type: "function", function: { name } }] });
      await sendDelta({ tool_calls: [{ index, function: { arguments: written } }] });
    }
    if (script.then) return;
    if (script.error) await send({ error: errorOf(script) });
    else await sendDelta({}, script.finish ?? (toolCalls.length > 0 ? "tool_calls" : "stop"));
    const prompt_tokens = Math.ceil(JSON.stringify(request.body.messages).length / 4);
    const usage = { prompt_tokens, completion_tokens: deltas.length + toolCalls.length };
    if (script.usage !== false && !script.error) await send({ choices: [], usage });
    response.end("data: [DONE]\n\n");
  }

  const server = createServer(async (incoming, response) => {
    if (!incoming.url?.endsWith("/chat/completions")) return otherwise(incoming, response);
    const body = (await json(incoming).catch(() => undefined)) as ChatBody | undefined;
    if (!body) return void response.writeHead(400).end();
    const request = { body, headers: incoming.headers, aborted: false };
    requests.push(request);
    let cut = false;
    response.on("close", () => (request.aborted = !response.writableEnded && !cut));
    const given = await reply(body);
    const script = typeof given === "string" ? { text: given } : given;
    if (script.status && script.status !== 200) {
      response.writeHead(script.status, { "content-type": "application/json", ...script.headers });
      return void response.end(JSON.stringify({ error: errorOf(script) }));
    }
    if (script.whole) {
      const message = { role: "assistant", content: [script.text].flat().join("") };
      response.writeHead(200, { "content-type": "application/json" });
      return void response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }] }));
    }
    await stream(script, request, response);
    cut = script.then === "cut";
    if (cut) response.destroy();
  });
  await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    reply: (next) => void (reply = next),
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function errorOf({ error = "The scripted model failed." }: Script): object {
  return typeof error === "string" ? { message: error } : error;
}
