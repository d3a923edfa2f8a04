import { EventEmitter, on } from "node:events";
import type { Problem, Source } from "../protocol/conversation";
import type { ProgressEvent } from "../protocol/events";
import { SPONSORED } from "./answers/answers";
import type { Delivery } from "./answers/question";
import { visitorQuestion } from "./answers/visitor-question";
import { following } from "./deadline";
import { openDocent } from "./docent";
import { parseEnvironment } from "./settings/environment";
import type { SettingChanges } from "./settings/schema";
import { localeOf } from "./texts";
import type { Tool } from "./tools/tool";

export { z } from "zod";
export { defineTool, type Tool, type ToolContext } from "./tools/tool";

export interface DocentOptions {
  /** The variables of docs/configuration.md. `process.env` by default. */
  environment?: Record<string, string | undefined>;
  /** Stored over the present settings. */
  settings?: SettingChanges;
  tools?: Tool[];
}

export interface AskOptions {
  /** Earlier turns, oldest first. */
  history?: { role: "user" | "assistant"; text: string }[];
  locale?: string;
  /** Stops the answer, which then resolves with the text so far. */
  signal?: AbortSignal;
}

export interface Reply {
  /** For `docent trace`. */
  id: string;
  text: string;
  sources: Source[];
  status: "done" | "stopped" | "failed" | "silent" | "blocked";
  problem?: Problem;
}

export type ReplyEvent = ProgressEvent | { type: "end"; reply: Reply };

export interface EmbeddedDocent {
  /** The HTTP API and webhook, to mount in any server that speaks `Request` and `Response`. */
  fetch(request: Request): Response | Promise<Response>;
  /** Resolves when the index has caught up with the forum. */
  index(): Promise<void>;
  ask(question: string, options?: AskOptions): Promise<Reply>;
  /** Leaving the loop early stops the answer. */
  stream(question: string, options?: AskOptions): AsyncIterable<ReplyEvent>;
  /** Replies in the order of the questions. A bad question rejects before any is asked. */
  batch(questions: string[], options?: AskOptions & { concurrency?: number }): Promise<Reply[]>;
  close(): Promise<void>;
}

/** Runs the whole server inside another program. Questions are answered as for a visitor. */
export async function createDocent(options: DocentOptions = {}): Promise<EmbeddedDocent> {
  const docent = await openDocent(parseEnvironment(options.environment ?? process.env), options);
  try {
    await docent.settings.update(options.settings ?? {});
    await docent.ready();
  } catch (error) {
    await docent.close();
    throw error;
  }
  docent.start();

  async function ask(text: string, given: AskOptions = {}, reader?: Delivery): Promise<Reply> {
    const history = (given.history ?? []).map((turn, id) => ({ ...turn, id }));
    const question = { ...visitorQuestion(text, "api"), history, locale: localeOf(given.locale) };
    const {
      text: answer,
      sources,
      status,
      problem,
    } = await following([docent.signal, given.signal, reader?.signal], ({ signal }) =>
      docent.answers.answer(question, SPONSORED, { emit: (event) => reader?.emit(event), signal }),
    );
    return { id: question.id, text: answer, sources, status, problem };
  }

  async function* stream(text: string, given: AskOptions = {}): AsyncIterable<ReplyEvent> {
    const left = new AbortController();
    const emitter = new EventEmitter();
    const events = on(emitter, "event", { close: ["end"] }) as AsyncIterable<[ProgressEvent]>;
    const reply = ask(text, given, {
      emit: (event) => emitter.emit("event", event),
      signal: left.signal,
    });
    const ended = Promise.allSettled([reply]).then(() => emitter.emit("end"));
    try {
      for await (const [event] of events) yield event;
      yield { type: "end", reply: await reply };
    } finally {
      left.abort();
      await ended;
    }
  }

  async function batch(
    questions: string[],
    { concurrency = 4, ...given }: AskOptions & { concurrency?: number } = {},
  ): Promise<Reply[]> {
    for (const text of questions) visitorQuestion(text, "api");
    const replies: Reply[] = [];
    const queue = questions.entries();
    const work = async (): Promise<void> => {
      for (const [index, text] of queue) replies[index] = await ask(text, given);
    };
    await Promise.all(Array.from({ length: Math.max(1, concurrency) }, work));
    return replies;
  }

  return {
    fetch: (request) => docent.fetch(request),
    index: () => docent.knowledge.catchUp({ signal: docent.signal }),
    ask: (text, given) => ask(text, given),
    stream,
    batch,
    close: () => docent.close(),
  };
}
