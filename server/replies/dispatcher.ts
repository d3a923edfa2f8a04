import { ForumError } from "../discourse/forum-client";
import type { Log } from "../log";
import type { Lease, Leases } from "../store/leases";
import { type Entry, type Inbox, type Outcome, PLACE_LEASE } from "./inbox";
import type { UnansweredLimit } from "./unanswered-limit";

interface Parts {
  inbox: Inbox;
  leases: Leases;
  unanswered: UnansweredLimit;
  respond: (entry: Entry, lease: Lease) => Promise<Outcome>;
  /** Aborts when no more messages are to be taken up. */
  draining: AbortSignal;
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
  readonly #busy = new Set<Promise<void>>();
  #scan = Promise.resolve();
  #isScanDue = false;
  #timer?: NodeJS.Timeout;

  constructor(private readonly parts: Parts) {}

  wake(): void {
    if (this.#isScanDue) return;
    this.#isScanDue = true;
    this.#scan = this.#scan
      .then(() => this.#startDue())
      .catch((err: unknown) => this.parts.log.error({ err }, "The inbox could not be read"));
  }

  /** Resolves when this process is answering nothing. */
  async idle(): Promise<void> {
    do {
      await Promise.all(this.#busy);
      await this.#scan;
    } while (this.#busy.size > 0 || this.#isScanDue);
    if (this.parts.draining.aborted) clearTimeout(this.#timer);
  }

  async #startDue(): Promise<void> {
    const { inbox, draining, log } = this.parts;
    this.#isScanDue = false;
    clearTimeout(this.#timer);
    if (draining.aborted || this.#busy.size >= MOST_AT_ONCE) return;
    const tried = new Set<string>();
    for (const { key, place, due_at } of await inbox.waiting(200)) {
      if (draining.aborted || this.#busy.size >= MOST_AT_ONCE) return;
      const wait = due_at - Date.now();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.wake(), wait).unref();
        return;
      }
      const lease = !tried.has(place) && (await this.parts.leases.take(PLACE_LEASE + place));
      tried.add(place);
      if (!lease) continue;
      const work = this.#work(key, lease)
        .finally(() => lease.release())
        .finally(() => this.#busy.delete(work))
        .then(
          () => this.wake(),
          // No wake: a store that cannot be written would be tried in a tight loop.
          (err: unknown) => log.error({ err }, "The inbox could not be written"),
        );
      this.#busy.add(work);
    }
  }

  async #work(key: string, lease: Lease): Promise<void> {
    const { inbox, unanswered, respond, signal, log } = this.parts;
    // Whoever held the lease before may have got further since the list was read.
    const entry = await inbox.entry(key);
    if (entry?.state !== "waiting" || entry.due_at > Date.now()) return;
    const turn = unanswered.take(entry.author_id);
    if ("heldUntil" in turn) return inbox.holdBack(entry.author_id, turn.heldUntil);
    try {
      const outcome = await respond(entry, lease);
      if (outcome === "answered") turn.onAnswered();
      await inbox.finish(key, outcome, lease);
    } catch (err) {
      if (signal.aborted || lease.signal.aborted) return;
      const attempts = entry.attempts + 1;
      const fault = err instanceof ForumError ? err : undefined;
      const isHopeless =
        (fault?.refused && attempts > REFUSALS) || Date.now() - entry.created_at > GIVE_UP_MS;
      log.warn(
        { err, key, attempts },
        isHopeless ? "A reply was given up" : "A reply will be tried again",
      );
      if (isHopeless) return inbox.finish(key, "done", lease);
      const asked = fault?.status === 429 ? (fault.retryAfterMs ?? 0) : 0;
      const pause = Math.max(asked, Math.min(LONGEST_PAUSE_MS, 500 * 2 ** attempts));
      await inbox.update(key, { attempts, due_at: Date.now() + pause }, lease);
    }
  }
}
