import type { Source } from "../../protocol/conversation";
import type { Activity, ProgressEvent } from "../../protocol/events";
import { GrowingText } from "../growing-text";

export interface Progress {
  answer: string;
  sources: Source[];
  activity?: Activity;
}

export interface Listener<Event> {
  send(event: Event): void;
  close(): void;
}

/** Starts sending events to a listener, and returns the way to stop. */
export type Feed<Event> = (listener: Listener<Event>) => () => void;

/** Relays one answer to its readers. Whoever joins late is first told what they missed. */
export class Broadcast<Event> {
  readonly #answer = new GrowingText();
  #sources: Source[] = [];
  #activity?: Activity;
  readonly #listeners = new Set<Listener<Event | ProgressEvent>>();
  #last?: Event;

  constructor(
    private readonly opening: (progress: Progress) => Event,
    private readonly mostListeners: number,
  ) {}

  get progress(): Progress {
    return { answer: this.#answer.value, sources: this.#sources, activity: this.#activity };
  }

  readonly emit = (event: ProgressEvent): void => {
    if (event.type === "text") this.#answer.add(event.delta);
    if (event.type === "sources") this.#sources = event.sources;
    else this.#activity = event.type === "activity" ? event.activity : undefined;
    for (const listener of this.#listeners) listener.send(event);
  };

  readonly feed: Feed<Event | ProgressEvent> = (listener) => {
    listener.send(this.opening(this.progress));
    this.#listeners.add(listener);
    if (this.#last) this.end(this.#last);
    // The oldest connection is the likeliest to be dead.
    const [oldest] = this.#listeners;
    if (oldest && this.#listeners.size > this.mostListeners) {
      this.#listeners.delete(oldest);
      oldest.close();
    }
    return () => this.#listeners.delete(listener);
  };

  end(last: Event): void {
    this.#last = last;
    for (const listener of this.#listeners) {
      listener.send(last);
      listener.close();
    }
    this.#listeners.clear();
  }
}

export function feedOf<Event>(...events: Event[]): Feed<Event> {
  return (listener) => {
    for (const event of events) listener.send(event);
    listener.close();
    return () => undefined;
  };
}
