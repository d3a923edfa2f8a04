import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "pg";
import type { Log } from "../log";
import { clientConfig, PATIENCE_MS } from "./postgres-connection";
import type { Store } from "./store";

interface Envelope {
  subject: string;
  message: unknown;
}

export interface Channel<Message> {
  /** To one process, or to all others. Messages keep their order, but any can be lost. */
  send(message: Message, to?: string): void;
}

const REJOINED = Symbol("rejoined");
const EVERYONE = "all";
/** A notification holds under 8,000 bytes. */
const PIECE_LENGTH = 7800;
const MOST_QUEUED = 50_000;
const RECONNECT_MS = 1000;

const channelOf = (process: string): string => `docent ${process}`;

/** Messages between the processes that share a PostgreSQL. On SQLite there are no others. */
export class Peers {
  readonly #received = new EventEmitter();
  readonly #closing = new AbortController();
  #client?: Client;
  #queue: (Envelope & { to: string })[] = [];
  #sending?: Promise<void>;
  #arriving = "";

  constructor(
    readonly id: string,
    private readonly store: Store,
    private readonly log: Log,
  ) {}

  channel<Message>(
    subject: string,
    receive: (message: Message, from: string) => unknown,
  ): Channel<Message> {
    this.#received.on(subject, (message: Message, from: string) => {
      new Promise((resolve) => resolve(receive(message, from))).catch((err: unknown) =>
        this.log.warn({ err, subject }, "A message from another process failed"),
      );
    });
    return {
      send: (message, to = EVERYONE) => {
        if (!this.#client || this.#queue.length >= MOST_QUEUED) return;
        this.#queue.push({ subject, message, to });
        this.#sending ??= this.#sendQueued();
      },
    };
  }

  /** Called when the connection is back. Messages from and to this process may have been lost. */
  onRejoin(listener: () => void): void {
    this.#received.on(REJOINED, listener);
  }

  /** Resolves after the first try, and keeps trying whenever the connection is lost. */
  async connect(): Promise<void> {
    const { signal } = this.#closing;
    if (this.store.engine !== "postgres" || signal.aborted) return;
    const { Client } = await import("pg");
    const client = new Client({
      ...clientConfig(this.store.address),
      query_timeout: PATIENCE_MS.server,
    });
    const warn = (err: unknown): void => this.log.warn({ err }, "Other processes are out of reach");
    client.on("notification", ({ payload = "" }) => {
      try {
        this.#receive(payload);
      } catch (err) {
        this.log.warn({ err }, "A notification was not one of ours");
      }
    });
    client.on("error", warn).once("end", () => {
      this.#client = undefined;
      sleep(RECONNECT_MS, undefined, { signal }).then(
        () => this.connect().then(() => this.#client && this.#received.emit(REJOINED)),
        () => undefined,
      );
    });
    try {
      await client.connect();
      await client.query(`listen "${channelOf(EVERYONE)}"; listen "${channelOf(this.id)}"`);
      signal.throwIfAborted();
      this.#client = client;
    } catch (err) {
      if (!signal.aborted) warn(err);
      void client.end();
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#sending;
    await this.#client?.end();
  }

  async #sendQueued(): Promise<void> {
    while (this.#queue.length > 0) {
      const batches = new Map<string, Envelope[]>();
      for (const { to, ...envelope } of this.#queue.splice(0)) {
        (batches.get(to) ?? batches.set(to, []).get(to))?.push(envelope);
      }
      const pieces = [...batches].flatMap(([to, batch]) =>
        this.#piecesOf(batch).map((piece) => [channelOf(to), piece]),
      );
      // One statement is one transaction, whose notifications arrive together.
      await this.#client
        ?.query("select pg_notify(c, p) from unnest($1::text[], $2::text[]) as t(c, p)", [
          pieces.map(([channel]) => channel),
          pieces.map(([, piece]) => piece),
        ])
        .catch((err: unknown) => {
          this.log.warn({ err }, "Other processes were not told");
          return this.#client?.end();
        });
    }
    this.#sending = undefined;
  }

  /** Numbered, since PostgreSQL drops a notification that repeats another. */
  #piecesOf(batch: Envelope[]): string[] {
    const text = Buffer.from(JSON.stringify(batch)).toString("base64");
    const count = Math.ceil(text.length / PIECE_LENGTH);
    return Array.from({ length: count }, (_, index) => {
      const piece = text.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH);
      return `${this.id} ${index + 1} ${count} ${piece}`;
    });
  }

  #receive(payload: string): void {
    const [from, number, count, piece = ""] = payload.split(" ");
    if (from === this.id) return;
    this.#arriving = number === "1" ? piece : this.#arriving + piece;
    if (number !== count) return;
    const batch = JSON.parse(Buffer.from(this.#arriving, "base64").toString()) as Envelope[];
    this.#arriving = "";
    for (const { subject, message } of batch) this.#received.emit(subject, message, from);
  }
}
