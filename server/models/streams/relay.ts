import type { Reply } from "../../lean-fetch";
import { DRAIN_MS } from "../../reply-body";
import { stage } from "../../stage";
import { Thread } from "../../thread";
import type { PlainText } from "../wire";
import type { Head, StreamFunctions } from "./model-streams.worker";
import type { Arrivals } from "./outflow";
import type { EventSink } from "./split-events";

const listeners = new Map<number, Listener>();
const withOtherReads = stage();
const backlog = new Int32Array(new SharedArrayBuffer(4));
const thread = new Thread<StreamFunctions, Arrivals>("model-streams", backlog, deliver);
let lastId = 0;

const stop = (id: number): void => void thread.call("stop", id).catch(() => undefined);

function deliver({ ids, pieces }: Arrivals): void {
  ids.forEach((id, index) => listeners.get(Math.abs(id))?.take(pieces[index]!, id > 0));
  withOtherReads(makeRoom);
}

function makeRoom(): void {
  Atomics.sub(backlog, 0, 1);
  Atomics.notify(backlog, 0);
}

/** Gives a sink the events of one call, until it has had the last, throws, or the call ends. */
class Listener {
  #draining?: NodeJS.Timeout;

  constructor(
    private readonly id: number,
    private readonly sink: EventSink,
    private readonly resolve: () => void,
    private readonly reject: (error: unknown) => void,
  ) {}

  async listen(plainText: PlainText): Promise<void> {
    listeners.set(this.id, this);
    await thread.call("events", this.id, plainText).then(this.resolve, this.reject);
    listeners.delete(this.id);
    clearTimeout(this.#draining);
  }

  take(piece: string, isText: boolean): void {
    // A thread that is behind finds several batches waiting, and passes them on as one.
    withOtherReads(this.#passOn);
    try {
      if (isText) return this.sink.text(piece);
      if (!this.sink.event(piece)) return;
      listeners.delete(this.id);
      this.#draining = setTimeout(stop, DRAIN_MS, this.id).unref();
      this.resolve();
    } catch (error) {
      this.#fail(error);
    }
  }

  readonly #passOn = (): void => {
    try {
      this.sink.onRead();
    } catch (error) {
      this.#fail(error);
    }
  };

  #fail(error: unknown): void {
    listeners.delete(this.id);
    stop(this.id);
    this.reject(error);
  }
}

/** A reply whose connection is on the thread for model streams. Its body must be read. */
export class RelayedReply implements Reply {
  readonly status: number;
  readonly headers: Headers;

  constructor(
    private readonly id: number,
    head: Head,
  ) {
    this.status = head.status;
    this.headers = new Headers(head.headers);
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  text(): Promise<string> {
    return thread.call("text", this.id);
  }

  splitEvents(plainText: PlainText, sink: EventSink): Promise<void> {
    return new Promise((resolve, reject) => {
      void new Listener(this.id, sink, resolve, reject).listen(plainText);
    });
  }
}

/** `leanFetch` on another thread, for a request whose body is text. */
export async function relayedFetch(url: string | URL, init: RequestInit): Promise<RelayedReply> {
  const { method, body, signal } = init;
  const id = ++lastId;
  signal?.throwIfAborted();
  signal?.addEventListener("abort", stop.bind(undefined, id));
  const request = { method, body, headers: [...new Headers(init.headers)] };
  return new RelayedReply(id, await thread.call("open", id, String(url), request));
}
