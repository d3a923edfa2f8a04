import type { Exchange, Problem, Source } from "../../protocol/conversation";
import type { Activity, ExchangeEvent } from "../../protocol/events";
import { FakeStream } from "./fake-stream";

/** An answer at the fake server, which a test writes piece by piece. */
export class FakeAnswer {
  readonly exchange: Exchange;
  #activity: Activity | undefined;
  #streams: FakeStream<ExchangeEvent>[] = [];

  constructor(exchange: Exchange) {
    this.exchange = exchange;
  }

  listen(signal?: AbortSignal | null): Response {
    const { exchange } = this;
    const stream = new FakeStream<ExchangeEvent>(signal);
    stream.send({ type: "snapshot", exchange, activity: this.#activity });
    this.#streams.push(stream);
    if (exchange.status !== "streaming") this.#end(exchange.status);
    return stream.response;
  }

  show(activity: Activity): void {
    this.#activity = activity;
    this.#send({ type: "activity", activity });
  }

  draw(sources: Source[]): void {
    this.exchange.sources = sources;
    this.#send({ type: "sources", sources });
  }

  write(delta: string): void {
    this.#activity = undefined;
    this.exchange.answer += delta;
    this.#send({ type: "text", delta });
  }

  finish(): void {
    this.#end("done");
  }

  stop(): void {
    this.#end("stopped");
  }

  fail(problem: Problem): void {
    this.exchange.problem = problem;
    this.#end("failed");
  }

  /** Breaks the browser's connection. The answer goes on. */
  drop(): void {
    for (const stream of this.#streams.splice(0)) stream.break();
  }

  #end(status: Exchange["status"]): void {
    this.exchange.status = status;
    this.#send({ type: "end", exchange: this.exchange });
    for (const stream of this.#streams.splice(0)) stream.close();
  }

  #send(event: ExchangeEvent): void {
    for (const stream of this.#streams) stream.send(event);
  }
}
