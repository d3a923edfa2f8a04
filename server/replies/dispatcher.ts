import { ForumError } from "../discourse/forum-client";
import type { Log } from "../log";
import type { Entry, Inbox } from "./inbox";

interface Parts {
  inbox: Inbox;
  respond: (entry: Entry) => Promise<Entry["state"]>;
  /** Called for a message that will never get its reply. */
  abandon: (entry: Entry) => Promise<void>;
  signal: AbortSignal;
  log: Log;
}

const MOST_AT_ONCE = 32;
const LONGEST_PAUSE_MS = 120_000;
const GIVE_UP_MS = 7 * 86_400_000;
/** Chat refuses a repeated text for ten seconds, and a refused post stays so for two minutes. */
const REFUSALS = 7;

/** Works through the inbox: places side by side, and each place's messages one at a time. */
export class Dispatcher {
  readonly #busy = new Map<string, Promise<void>>();
  #scan = Promise.resolve();
  #timer?: NodeJS.Timeout;

  constructor(private readonly parts: Parts) {}

  wake(): void {
    this.#scan = this.#scan
      .then(() => this.#startDue())
      .catch((err: unknown) => this.parts.log.error({ err }, "The inbox could not be read"));
  }

  /** Resolves when nothing is being answered. */
  async idle(): Promise<void> {
    do {
      await Promise.all(this.#busy.values());
      await this.#scan;
    } while (this.#busy.size > 0);
    if (this.parts.signal.aborted) clearTimeout(this.#timer);
  }

  async #startDue(): Promise<void> {
    clearTimeout(this.#timer);
    if (this.parts.signal.aborted) return;
    for (const entry of await this.parts.inbox.waiting([...this.#busy.keys()], 200)) {
      if (this.#busy.size >= MOST_AT_ONCE) return;
      const wait = entry.due_at - Date.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.wake(), wait).unref();
        return;
      }
      if (this.#busy.has(entry.place)) continue;
      const work = this.#work(entry).then(
        () => {
          this.#busy.delete(entry.place);
          this.wake();
        },
        (err: unknown) => {
          // No wake: a store that cannot be written would be tried in a tight loop.
          this.#busy.delete(entry.place);
          this.parts.log.error({ err }, "The inbox could not be written");
        },
      );
      this.#busy.set(entry.place, work);
    }
  }

  async #work(entry: Entry): Promise<void> {
    const { inbox, respond, abandon, signal, log } = this.parts;
    try {
      await inbox.update(entry.key, { state: await respond(entry), outgoing: null });
    } catch (err) {
      if (signal.aborted) return;
      const attempts = entry.attempts + 1;
      const status = err instanceof ForumError ? err.status : 0;
      const isRefusal = status >= 400 && status < 500 && status !== 429;
      const isHopeless =
        (isRefusal && attempts > REFUSALS) || Date.now() - entry.created_at > GIVE_UP_MS;
      log.warn(
        { err, key: entry.key, attempts },
        isHopeless ? "A reply was given up" : "A reply will be tried again",
      );
      const asked = status === 429 && err instanceof ForumError ? (err.retryAfterMs ?? 0) : 0;
      const pause = Math.max(asked, Math.min(LONGEST_PAUSE_MS, 500 * 2 ** attempts));
      if (isHopeless) await abandon(entry);
      await inbox.update(
        entry.key,
        isHopeless ? { state: "done", outgoing: null } : { attempts, due_at: Date.now() + pause },
      );
    }
  }
}
