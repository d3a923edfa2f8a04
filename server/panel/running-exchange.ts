import { addAbortListener } from "node:events";
import type { Exchange } from "../../protocol/conversation";
import type { ExchangeEvent } from "../../protocol/events";
import { Broadcast } from "../answers/broadcast";
import type { Answer, Delivery } from "../answers/question";
import type { Log } from "../log";
import type { Lease } from "../store/leases";
import type { Conversations, StoredExchange } from "./conversations";

interface Parts {
  conversations: Conversations;
  /** Given back once the answer is saved. */
  lease: Lease;
  signal: AbortSignal;
  log: Log;
}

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
    private readonly parts: Parts,
    /** The answer that is being retried. */
    private readonly retried?: StoredExchange,
  ) {
    this.finished = this.#run(write);
  }

  get exchange(): Exchange {
    const { answer, sources } = this.broadcast.progress;
    return { ...this.stored.exchange, answer, sources };
  }

  stop(): void {
    this.#controller.abort();
  }

  async #run(write: (delivery: Delivery) => Promise<Answer>): Promise<void> {
    const { lease, signal } = this.parts;
    let saving: Promise<void> | undefined;
    const timer = setInterval(() => {
      saving ??= this.#save({ ...this.stored, exchange: this.exchange }).then(
        () => (saving = undefined),
      );
    }, SAVE_EVERY_MS);
    const unlink = [signal, lease.signal].map((it) =>
      addAbortListener(it, () => this.#controller.abort(it.reason)),
    );
    const { text, sources, status, problem, provenance, byModel } = await write({
      emit: this.broadcast.emit,
      signal: this.#controller.signal,
    });
    clearInterval(timer);
    for (const link of unlink) link[Symbol.dispose]();
    await saving;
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
    await lease.release();
    this.broadcast.end({ type: "end", exchange });
  }

  async #save(stored: StoredExchange): Promise<void> {
    // Whoever took the lease has refunded this answer, or is writing another.
    if (this.parts.lease.signal.aborted) return;
    try {
      await this.parts.conversations.saveAnswer(stored);
    } catch (err) {
      this.parts.log.error({ err }, "An answer could not be saved");
    }
  }
}
