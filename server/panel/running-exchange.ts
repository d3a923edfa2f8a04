import type { Exchange } from "../../protocol/conversation";
import type { ExchangeEvent } from "../../protocol/events";
import { Broadcast } from "../answers/broadcast";
import type { Answer, Delivery } from "../answers/question";
import type { Log } from "../log";
import type { Conversations, StoredExchange } from "./conversations";

const SAVE_EVERY_MS = 3000;
const MOST_LISTENERS = 8;

/** An answer in progress. It outlives any connection, and is saved as it grows. */
export class RunningExchange {
  readonly broadcast = new Broadcast<ExchangeEvent>(
    ({ activity }) => ({ type: "snapshot", exchange: this.exchange, activity }),
    MOST_LISTENERS,
  );
  readonly finished: Promise<void>;
  readonly #controller = new AbortController();

  constructor(
    private readonly stored: StoredExchange,
    write: (delivery: Delivery) => Promise<Answer>,
    private readonly conversations: Conversations,
    private readonly log: Log,
    /** The answer that is being retried. */
    private readonly retried?: StoredExchange,
  ) {
    this.finished = this.#run(write);
  }

  get exchange(): Exchange {
    const { answer, sources } = this.broadcast.progress;
    return { ...this.stored.exchange, answer, sources };
  }

  async stop(reason?: unknown): Promise<void> {
    this.#controller.abort(reason);
    await this.finished;
  }

  async #run(write: (delivery: Delivery) => Promise<Answer>): Promise<void> {
    const saving = setInterval(
      () => void this.#save({ ...this.stored, exchange: this.exchange }),
      SAVE_EVERY_MS,
    );
    const { text, sources, status, problem, provenance, byModel } = await write({
      emit: this.broadcast.emit,
      signal: this.#controller.signal,
    });
    clearInterval(saving);
    const isFruitless = text === "" || (status === "failed" && !byModel);
    const kept = isFruitless && this.retried?.exchange.answer ? this.retried : undefined;
    const exchange: Exchange = {
      ...this.stored.exchange,
      answer: kept?.exchange.answer ?? text,
      sources: kept?.exchange.sources ?? sources,
      status: status === "silent" || status === "blocked" ? "done" : status,
      problem,
    };
    await this.#save({ ...this.stored, exchange, provenance: kept?.provenance ?? provenance });
    this.broadcast.end({ type: "end", exchange });
  }

  async #save(stored: StoredExchange): Promise<void> {
    try {
      await this.conversations.saveAnswer(stored);
    } catch (err) {
      this.log.error({ err }, "An answer could not be saved");
    }
  }
}
