import { tracked } from "@glimmer/tracking";
import type { AnswerStatus, Exchange } from "../../protocol/conversation";
import type { ExchangeEvent } from "../../protocol/events";
import type { Failure } from "../client/failure";
import { AnswerState } from "./answer";
import type { Picture } from "./pictures";

export class ExchangeState extends AnswerState {
  @tracked status: AnswerStatus = "streaming";
  @tracked problem: Failure | undefined;
  @tracked rating: Exchange["rating"];
  @tracked isReconnecting = false;

  readonly id: string;
  readonly question: string;
  /** Known only to the page that sent them. */
  readonly pictures: Picture[] | undefined;

  constructor(id: string, question: string, pictures?: Picture[]) {
    super();
    this.id = id;
    this.question = question;
    this.pictures = pictures;
  }

  static from(exchange: Exchange): ExchangeState {
    const state = new ExchangeState(exchange.id, exchange.question);
    state.apply({ type: "snapshot", exchange });
    return state;
  }

  get isStreaming(): boolean {
    return this.status === "streaming";
  }

  apply(event: ExchangeEvent): void {
    if (event.type !== "snapshot" && event.type !== "end") return this.advance(event);
    const { answer, sources, status, problem, rating } = event.exchange;
    Object.assign(this, { answer, sources, status, problem, rating, isReconnecting: false });
    this.activity = event.type === "snapshot" ? event.activity : undefined;
  }

  fail(problem: Failure): void {
    Object.assign(this, { problem, status: "failed", isReconnecting: false, activity: undefined });
  }
}
