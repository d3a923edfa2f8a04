import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { type ChatBody, type Script, startModel } from "../tests/support/model";
import { clusteredVector } from "./vector-data";

const PACE = { firstTokenMs: 400, tokensPerSecond: 80, embeddingMs: 100 };
const DIMENSIONS = 384;

/** No bot says these of its own accord, so its progress notes are not taken for the answer. */
export const [FIRST_WORD, LAST_WORD] = ["Aardvarks", "zymurgy"];

/** What the models do for one question, and what they spend on it. */
export interface Turn {
  question: string;
  paced: boolean;
  tokens: number;
  /** Unless the prompt holds this title, the model searches once before it answers. */
  soughtTitle?: string;
}

export interface Spent {
  ms: number;
  chatCalls: number;
}

export interface Models {
  url: string;
  /** The result stops growing when the answer's first word is sent. */
  begin(turn: Turn): Spent;
  close(): Promise<void>;
}

const seedOf = (text: string): number =>
  createHash("md5").update(text.toLowerCase()).digest().readUInt32BE() >>> 1;

/** Texts with the same first line, such as a topic's passages and its title, lie close together. */
function vectorOf(text: string): number[] {
  const vector = clusteredVector(seedOf(text), seedOf(text.split("\n")[0] ?? ""));
  return Array.from(vector.subarray(0, DIMENSIONS), (value) => Math.round(value * 1e4) / 1e4);
}

function searchFor({ messages, tools }: ChatBody, turn: Turn): Script["toolCalls"] {
  const { soughtTitle, question } = turn;
  const hasResults = messages.some(
    ({ role, content }) =>
      role === "tool" || JSON.stringify(content).includes(JSON.stringify(soughtTitle).slice(1, -1)),
  );
  const tool = tools?.find((it) => it.function.name.includes("search"))?.function;
  if (hasResults || !tool) return undefined;
  const { properties = {} } = tool.parameters as { properties?: object };
  const field = Object.keys(properties).find((name) => name.includes("query")) ?? "query";
  return [{ name: tool.name, arguments: { [field]: question } }];
}

/** A call for a title or a rewritten query, known by its form, gets the question back in one piece. */
function asideFor(body: ChatBody, { question }: Turn): Script | undefined {
  const format = body["response_format"] as
    { json_schema?: { schema: { properties: object } } } | undefined;
  const whole = !body["stream"];
  if (!format?.json_schema) return whole ? { text: question, whole } : undefined;
  const fields = Object.keys(format.json_schema.schema.properties).map((name) => [name, question]);
  return { text: [JSON.stringify(Object.fromEntries(fields))], whole };
}

/** Scripted chat and embedding models behind one OpenAI-compatible address on loopback. */
export async function serveModels(port?: number): Promise<Models> {
  let turn: Turn = { question: "Hello", paced: false, tokens: 2 };
  let spent: Spent = { ms: 0, chatCalls: 0 };

  async function take<T>(ms: number, work: () => T): Promise<T> {
    const [startedAt, account] = [performance.now(), spent];
    const waiting = turn.paced ? sleep(ms) : undefined;
    const result = work();
    await waiting;
    account.ms += performance.now() - startedAt;
    return result;
  }

  function scriptFor(body: ChatBody): Script {
    spent.chatCalls++;
    const aside = asideFor(body, turn);
    if (aside) return aside;
    const toolCalls = turn.soughtTitle ? searchFor(body, turn) : undefined;
    if (toolCalls) return { toolCalls };
    spent = { ms: 0, chatCalls: 0 };
    return {
      text: `${FIRST_WORD} ${"word ".repeat(turn.tokens - 2)}${LAST_WORD}`,
      tokensPerSecond: turn.paced ? PACE.tokensPerSecond : undefined,
    };
  }

  async function embed(request: Request): Promise<Response> {
    const { input } = (await request.json()) as { input: string | string[] };
    const itemOf = (text: string, index: number): object => ({ index, embedding: vectorOf(text) });
    return take(PACE.embeddingMs, () => Response.json({ data: [input].flat().map(itemOf) }));
  }

  const embeddings = getRequestListener(embed, { overrideGlobalObjects: false });
  const model = await startModel({
    reply: (body) => take(PACE.firstTokenMs, () => scriptFor(body)),
    port,
    otherwise: (...call) => void embeddings(...call),
  });
  return {
    url: model.url,
    begin(next) {
      turn = next;
      return (spent = { ms: 0, chatCalls: 0 });
    },
    close: () => model.close(),
  };
}
