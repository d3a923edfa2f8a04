import { randomUUID } from "node:crypto";
import type { LeaseRow, Leases } from "../store/leases";
import type { Channel, Peers } from "../store/peers";
import type { Feed, Listener } from "./broadcast";

/** Without `feedId`, the reader has left. */
type Request = { readerId: string; feedId?: string };
/** Without `event`, the feed has closed. */
type Delivery = { readerId: string; count: number; event?: unknown };

const CHECK_EVERY_MS = 2000;

/**
 * Lets a reader follow an answer that another process writes. When anything goes missing on the
 * way the feed closes, and the browser resumes as it does after any dropped connection.
 */
export class Relay {
  readonly #offered = new Map<string, Feed<unknown>>();
  readonly #served = new Map<string, () => void>();
  readonly #readers = new Map<string, (delivery: Delivery) => void>();
  readonly #requests: Channel<Request>;
  readonly #deliveries: Channel<Delivery>;

  constructor(private readonly parts: { peers: Peers; leases: Leases }) {
    this.#requests = parts.peers.channel("follow", (request, from) => this.#serve(request, from));
    this.#deliveries = parts.peers.channel("event", (it) => this.#readers.get(it.readerId)?.(it));
  }

  /** Returns the way to withdraw it. */
  offer<Event>(feedId: string, feed: Feed<Event>): () => void {
    this.#offered.set(feedId, feed);
    return () => this.#offered.delete(feedId);
  }

  /** A feed that the holder of a lease offers. The caller has checked who is reading. */
  follow<Event>(feedId: string, { name, holder }: Pick<LeaseRow, "name" | "holder">): Feed<Event> {
    return (listener) => {
      const readerId = randomUUID();
      let expected = 0;
      const leave = (): void => {
        clearInterval(checking);
        if (this.#readers.delete(readerId)) this.#requests.send({ readerId }, holder);
      };
      const close = (): void => {
        if (this.#readers.has(readerId)) listener.close();
        leave();
      };
      const checking = setInterval(() => {
        this.parts.leases.find(name).then((lease) => lease?.holder === holder || close(), close);
      }, CHECK_EVERY_MS).unref();
      this.#readers.set(readerId, ({ count, event }) =>
        event && count === expected++ ? listener.send(event as Event) : close(),
      );
      this.#requests.send({ readerId, feedId }, holder);
      return leave;
    };
  }

  #serve({ readerId, feedId }: Request, from: string): void {
    if (!feedId) {
      this.#served.get(readerId)?.();
      return void this.#served.delete(readerId);
    }
    let [count, isOpen] = [0, true];
    const listener: Listener<unknown> = {
      send: (event) => this.#deliveries.send({ readerId, count: count++, event }, from),
      close: () => {
        isOpen = false;
        this.#served.delete(readerId);
        this.#deliveries.send({ readerId, count }, from);
      },
    };
    const leave = this.#offered.get(feedId)?.(listener);
    if (!leave) listener.close();
    else if (isOpen) this.#served.set(readerId, leave);
  }
}
