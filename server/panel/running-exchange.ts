import type { Exchange } from "../../protocol/conversation";
import type { ExchangeEvent } from "../../protocol/events";
import { Broadcast } from "../answers/broadcast";
import type { Answer, Delivery } from "../answers/question";
import { following } from "../deadline";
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
/** Beyond 60 answers, saving each so often would take the time that streaming them needs. */
const MOST_SAVES_A_SECOND = 20;
const MOST_LISTENERS = 8;

let inProgress = 0;

/** An answer in progress. It outlives any connection, and is saved as it grows. */
export class RunningExchange {
  readonly broadcast = new Broadcast<ExchangeEvent>(
    ({ activity }) => ({ type: "snapshot", exchange: this.exchange, activity }),
    MOST_LISTENERS,
  );
  readonly finished: Promise<void>;
  readonly #stopping = new AbortController();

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
    this.#stopping.abort();
  }

  async #run(write: (delivery: Delivery) => Promise<Answer>): Promise<void> {
    const { conversations, lease, signal } = this.parts;
    let saving: Promise<unknown> | undefined;
    let savedAt = performance.now();
    inProgress++;
    const timer = setInterval(() => {
      if (performance.now() - savedAt < (1000 * inProgress) / MOST_SAVES_A_SECOND) return;
      savedAt = performance.now();
      saving ??= this.#saveSoFar().then(() => (saving = undefined));
    }, SAVE_EVERY_MS);
    const answer = await following([signal, lease.signal, this.#stopping.signal], (own) =>
      write({
        emit: this.broadcast.emit,
        signal: own.signal,
        keep: async (finished) => {
          clearInterval(timer);
          inProgress--;
          await saving;
          await conversations.finish(this.#ended(finished), lease);
        },
      }),
    );
    await lease.release();
    this.broadcast.end({ type: "end", exchange: this.#ended(answer).exchange });
  }

  #ended({ text, sources, status, problem, provenance, byModel }: Answer): StoredExchange {
    const isFruitless = text === "" || (status === "failed" && !byModel);
    const kept = isFruitless && this.retried?.exchange.answer ? this.retried : undefined;
    const exchange: Exchange = {
      ...this.stored.exchange,
      answer: kept?.exchange.answer ?? text,
      sources: kept?.exchange.sources ?? sources,
      status: status === "silent" || status === "blocked" ? "done" : status,
      problem,
    };
    return { ...this.stored, exchange, provenance: kept?.provenance ?? provenance };
  }

  async #saveSoFar(): Promise<void> {
    try {
      await this.parts.conversations.saveSoFar({ ...this.stored, exchange: this.exchange });
    } catch (err) {
      this.parts.log.error({ err }, "An answer could not be saved");
    }
  }
}
