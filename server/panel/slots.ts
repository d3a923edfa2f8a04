import { setTimeout as sleep } from "node:timers/promises";
import type { ExchangeEvent } from "../../protocol/events";
import type { Feed } from "../answers/broadcast";
import type { Relay } from "../answers/relay";
import { Failure } from "../failure";
import type { Lease, Leases } from "../store/leases";
import type { Channel, Peers } from "../store/peers";
import type { RunningExchange } from "./running-exchange";

export interface SlotParts {
  leases: Leases;
  peers: Peers;
  relay: Relay;
}

/** An answer in progress, in whichever process. */
export interface Slot {
  id: string;
  conversationId: string;
  /** Undefined if it has just ended. */
  feed(): Promise<Feed<ExchangeEvent> | undefined>;
  stop(): Promise<void>;
}

export const SLOT_PREFIX = "exchange:";
const MOST_AT_ONCE = 3;
const MOST_IN_PROCESS = 1500;
const STOP_RETRY_MS = 100;

const familyOf = (memberId: number): string => `asker:${memberId}`;

/** The panel's answers in progress: three for each member, and one for each conversation. */
export class Slots {
  /** By lease name. Each ends once its lease is given back. */
  readonly #here = new Map<string, { running: Promise<RunningExchange>; ended: Promise<void> }>();
  readonly #stops: Channel<string>;

  constructor(private readonly parts: SlotParts) {
    this.#stops = parts.peers.channel("stop", (name) => this.#stopHere(name));
  }

  /** Launches the answer, unless it is already in progress. */
  async fill(
    { id, conversationId, memberId }: { id: string; conversationId: string; memberId: number },
    launch: (lease: Lease) => Promise<RunningExchange>,
  ): Promise<Feed<ExchangeEvent> | undefined> {
    const { leases, relay } = this.parts;
    if (this.#here.size >= MOST_IN_PROCESS) throw new Failure("overloaded");
    const lease = await leases.take(SLOT_PREFIX + id, {
      name: familyOf(memberId),
      note: conversationId,
      admit(others) {
        const isBusy = others.some(({ note }) => note === conversationId);
        if (isBusy || others.length >= MOST_AT_ONCE) throw new Failure("busy");
      },
    });
    if (!lease) return undefined;
    const running = launch(lease);
    const finished = running.then(async ({ broadcast, finished }) => {
      await finished.finally(relay.offer(lease.name, broadcast.feed));
    });
    const ended = finished
      .catch(() => lease.release())
      .then(() => void this.#here.delete(lease.name));
    this.#here.set(lease.name, { running, ended });
    const failed = (error: unknown): Promise<never> =>
      ended.then(() => Promise.reject(error as Error));
    return (await running.catch(failed)).broadcast.feed;
  }

  async of(memberId: number): Promise<Slot[]> {
    const { leases, relay } = this.parts;
    return (await leases.family(familyOf(memberId))).map((lease) => ({
      id: lease.name.slice(SLOT_PREFIX.length),
      conversationId: lease.note ?? "",
      feed: async () =>
        lease.holder === leases.holder
          ? (await this.#here.get(lease.name)?.running)?.broadcast.feed
          : relay.follow<ExchangeEvent>(lease.name, lease),
      stop: async () => {
        await this.#stopHere(lease.name);
        while (await leases.find(lease.name)) {
          this.#stops.send(lease.name, lease.holder);
          await sleep(STOP_RETRY_MS);
        }
      },
    }));
  }

  /** Resolves when this process is writing no answer. */
  async idle(): Promise<void> {
    await Promise.all([...this.#here.values()].map(({ ended }) => ended));
  }

  async #stopHere(name: string): Promise<void> {
    const slot = this.#here.get(name);
    await slot?.running.then(
      (it) => it.stop(),
      () => undefined,
    );
    await slot?.ended;
  }
}
