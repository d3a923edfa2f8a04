import { setTimeout as sleep } from "node:timers/promises";
import type { OpenAI } from "openai";
import type { Log } from "../log";
import { type Adaptation, adaptationFor } from "./adaptations";
import type { ChatReply, ChatRequest, Message } from "./chat";
import { clientFor } from "./client";
import { ProviderFault } from "./faults";
import type { Meter } from "./meter";
import { type Completed, meteredCall } from "./metered-call";
import type { Route } from "./route";
import { streamFetch } from "./streams/stream-fetch";
import { promptSize, trimmed } from "./trim";
import type { Fields } from "./wire";

export interface ModelServices {
  meter: Meter;
  log: Log;
  fetch?: typeof globalThis.fetch;
  /** Waits between retries. */
  wait?: (ms: number, signal: AbortSignal) => Promise<void>;
}

const BACK_OFF_MS = [300, 1200];
/** A member is waiting, so a longer Retry-After counts as a failure. */
const LONGEST_WAIT_MS = 10_000;
const MOST_ADAPTATIONS = 6;

const pause = (ms: number, signal: AbortSignal): Promise<void> => sleep(ms, undefined, { signal });

/** One model, with its retries and with what its server has taught us. */
export class RoutedModel {
  #adaptations: Adaptation[] = [];
  #contextTokens: number;
  readonly #client: Promise<OpenAI>;
  /** Keyed by the message object, so that reasoning lasts one turn and reaches no other model. */
  readonly #replays = new WeakMap<Message, unknown>();

  constructor(
    readonly route: Route,
    private readonly services: ModelServices,
  ) {
    this.#contextTokens = route.contextTokens;
    this.#client = clientFor(route.provider, services.fetch ?? streamFetch);
  }

  get promptTokens(): number {
    return Math.max(this.#contextTokens - this.#outputTokens, Math.floor(this.#contextTokens / 2));
  }

  get #outputTokens(): number {
    const usual = this.route.mayReason ? 4000 : 1500;
    return this.route.outputTokens ?? Math.min(usual, Math.floor(this.#contextTokens / 4));
  }

  /** Rejects with a `ProviderFault`. Nothing is sent again once `hasSpoken` holds. */
  async chat(asked: ChatRequest, hasSpoken: () => boolean): Promise<ChatReply> {
    const { route, services } = this;
    const { log, wait = pause } = services;
    const parts = { ...services, route, client: await this.#client };
    const adaptations = [...this.#adaptations];
    const backOffs = [...BACK_OFF_MS];
    let request = asked;
    for (;;) {
      const limit = { inputTokens: promptSize(request), outputTokens: this.#capOf(request) };
      const body = adaptations.reduce(
        (fields, change) => change.apply(fields),
        this.#bodyOf(request),
      );
      try {
        const completed = await meteredCall(parts, body, limit, request);
        // A guess is remembered only once it has worked.
        this.#adaptations = adaptations.filter(({ once }) => !once);
        return this.#replyOf(completed);
      } catch (fault) {
        if (!(fault instanceof ProviderFault) || hasSpoken()) throw fault;
        const about = { answerId: request.answerId, model: route.model };
        log.debug({ ...about, fault: fault.message, said: fault.said }, "model error");
        const change = adaptations.length < MOST_ADAPTATIONS && adaptationFor(fault, body);
        if (change && !adaptations.some(({ name }) => name === change.name)) {
          log.info({ ...about, change: change.name }, "adapting the request to the model's server");
          adaptations.push(change);
        } else if (fault.kind === "overflow" && request === asked) {
          this.#contextTokens = Math.min(
            this.#contextTokens,
            fault.details.contextTokens ?? Infinity,
          );
          const room = Math.min(this.promptTokens, limit.inputTokens * 0.6);
          request = { ...asked, ...trimmed(asked, room) };
        } else {
          const backOff = ["passing", "cut"].includes(fault.kind) ? backOffs.shift() : undefined;
          const { retryAfterMs = 0 } = fault.details;
          if (backOff === undefined || retryAfterMs > LONGEST_WAIT_MS) throw fault;
          await wait(retryAfterMs + backOff * (0.5 + Math.random() / 2), request.signal).catch(() =>
            request.signal.throwIfAborted(),
          );
        }
      }
    }
  }

  /** A small cap would be spent on reasoning before any text came. */
  #capOf({ outputTokens = Infinity }: ChatRequest): number {
    return Math.min(this.#outputTokens, this.route.mayReason ? Infinity : outputTokens);
  }

  #bodyOf(request: ChatRequest): Fields {
    const { model, format, fields } = this.route;
    const { messages, tools } = request;
    const replayOf = (message: Message): unknown => this.#replays.get(message);
    const outputTokens = this.#capOf(request);
    return {
      model,
      ...format.body({ messages, tools, outputTokens, replayOf }),
      ...fields,
      stream: true,
    };
  }

  #replyOf({ text, toolCalls, cutShort, replay, usage }: Completed): ChatReply {
    const calls = cutShort ? [] : toolCalls;
    if (!text && calls.length === 0 && !cutShort) {
      throw new ProviderFault("refused", "The reply is empty.", { code: "empty_reply" });
    }
    const message = {
      role: "assistant" as const,
      content: text,
      ...(calls.length > 0 && { toolCalls: calls }),
    };
    if (calls.length > 0 && this.route.replayReasoning) this.#replays.set(message, replay);
    return { message, cutShort, usage, model: this.route.model };
  }
}
