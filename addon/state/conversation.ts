import { tracked } from "@glimmer/tracking";
import type { Conversation } from "../../protocol/conversation";
import type { AskRequest } from "../../protocol/requests";
import type { Api, Call } from "../client/api";
import { type Failure, toFailure } from "../client/failure";
import { loadDeferred } from "../deferred-loader";
import { ExchangeState } from "./exchange";
import { follow, resumeCall } from "./follow";

export interface ConversationListener {
  /** `id` or `unconfirmed` has changed. */
  changed: () => void;
  started: () => void;
  ended: (exchange: ExchangeState) => void;
}

/** One conversation in the panel. */
export class ConversationState {
  @tracked id: string | undefined;
  @tracked exchanges: readonly ExchangeState[] = [];
  @tracked isLoading = false;
  /** What went wrong outside any one answer. */
  @tracked failure: Failure | undefined;

  /** A question that the server may or may not have. Sending it again cannot ask it twice. */
  unconfirmed: AskRequest | undefined;

  readonly #api: Api;
  readonly #listener: ConversationListener;
  #connection = new AbortController();
  #isAccepted = false;
  #stopWhenAccepted = false;

  constructor(api: Api, listener: ConversationListener, id?: string) {
    this.#api = api;
    this.#listener = listener;
    this.id = id;
  }

  get isBusy(): boolean {
    return this.isLoading || this.isAnswering;
  }

  get isAnswering(): boolean {
    return this.exchanges.at(-1)?.isStreaming ?? false;
  }

  async load(): Promise<void> {
    this.isLoading = true;
    this.failure = undefined;
    try {
      const path = `conversations/${this.id}`;
      const [{ exchanges }] = await Promise.all([
        this.#api.json<Conversation>({ method: "GET", path }),
        // Without the renderer, the answers would be drawn blank at first.
        loadDeferred(this.#api.host),
      ]);
      this.exchanges = exchanges.map((exchange) => ExchangeState.from(exchange));
      const last = this.exchanges.at(-1);
      if (last?.isStreaming) void this.#reopen(last, resumeCall(last));
    } catch (error) {
      this.failure = toFailure(error, this.#api.host);
      if (this.failure.code === "not_found") this.id = undefined;
      this.#listener.changed();
    }
    this.isLoading = false;
  }

  /** Resolves when the answer has ended; false if the question was never taken. */
  async ask(request: AskRequest): Promise<boolean> {
    const exchange = new ExchangeState(request.id, request.text, request.pictures);
    const earlier = this.exchanges.filter(({ id }) => id !== request.id);
    this.exchanges = [...earlier, exchange];
    this.unconfirmed = request;
    this.#listener.changed();

    const failure = await this.#follow(exchange, {
      method: "POST",
      path: "exchanges",
      body: request,
    });
    if (!failure || this.#isAccepted) {
      this.#end(exchange, failure);
      return true;
    }
    this.exchanges = earlier;
    this.failure = failure;
    this.unconfirmed = undefined;
    if (failure.code === "not_found") this.id = undefined;
    this.#listener.changed();
    return false;
  }

  retry = async (): Promise<void> => {
    const last = this.exchanges.at(-1);
    if (!last || this.isBusy) return;
    // An answer whose connection was lost has gone on at the server, and costs nothing to fetch.
    const wasCutOff = last.problem?.code === "offline";
    Object.assign(last, { status: "streaming", problem: undefined });
    const afresh: Call = { method: "POST", path: `exchanges/${last.id}/retry` };
    await this.#reopen(last, wasCutOff ? resumeCall(last) : afresh);
  };

  stop = async (): Promise<void> => {
    const last = this.exchanges.at(-1);
    if (!last?.isStreaming) return;
    this.#stopWhenAccepted = !this.#isAccepted;
    if (this.#stopWhenAccepted) return;
    try {
      await this.#api.send({ method: "POST", path: `exchanges/${last.id}/stop` });
    } catch (error) {
      this.#connection.abort();
      this.#end(last, toFailure(error, this.#api.host));
    }
  };

  /** Stops listening. The server finishes the answer all the same. */
  leave(): void {
    if (!this.unconfirmed) this.#connection.abort();
  }

  async #reopen(exchange: ExchangeState, opening: Call): Promise<void> {
    this.#end(exchange, await this.#follow(exchange, opening));
  }

  #follow(exchange: ExchangeState, opening: Call): Promise<Failure | undefined> {
    this.#connection.abort();
    this.#connection = new AbortController();
    this.#isAccepted = opening.method === "GET";
    this.#stopWhenAccepted = false;
    this.failure = undefined;
    this.#listener.started();
    const onAccepted = (conversationId: string): void => {
      this.id = conversationId;
      this.unconfirmed = undefined;
      this.#isAccepted = true;
      this.#listener.changed();
      if (this.#stopWhenAccepted) void this.stop();
    };
    const { signal } = this.#connection;
    return follow({ api: this.#api, exchange, opening, signal, onAccepted });
  }

  #end(exchange: ExchangeState, failure: Failure | undefined): void {
    if (failure) exchange.fail(failure);
    if (!exchange.isStreaming) this.#listener.ended(exchange);
  }
}
