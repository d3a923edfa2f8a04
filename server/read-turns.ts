import type { Socket } from "node:net";

/** Below this many bodies in progress, each is read as it arrives. */
const CROWD = 100;
const REST_MS = 40;
/** Few enough that a new question waits only a few milliseconds for each of its steps. */
const MOST_WOKEN = 32;

/** `Socket.pause` goes on reading into a buffer. Node's own server uses these to really stop. */
interface Handle {
  reading: boolean;
  readStart(): void;
  readStop(): void;
}

export interface Turn {
  /** Call it after a read. */
  rest: () => void;
  leave: () => void;
}

interface Reader {
  socket: Socket & { _handle?: Handle | null };
  isResting: boolean;
  dueAt: number;
}

function wake(reader: Reader): void {
  const handle = reader.socket._handle;
  if (reader.isResting && handle?.reading) handle.readStart();
  reader.isResting = false;
}

/**
 * Has a crowd of trickling streams take turns. A read costs ten times what a token in it does, and
 * left alone the event loop reads each socket for every token, or under strain some half as often
 * as the rest.
 */
export class ReadTurns {
  #count = 0;
  /** Soonest first. A Map would chain its outgrown tables, and they would all reach the old space. */
  readonly #queue: Reader[] = [];

  join(socket: Socket): Turn {
    const reader: Reader = { socket, isResting: false, dueAt: performance.now() };
    let hasLeft = false;
    this.#count++;
    return {
      rest: () => {
        if (this.#count < CROWD || reader.isResting || hasLeft) return;
        reader.socket._handle?.readStop();
        reader.isResting = true;
        reader.dueAt = performance.now() + REST_MS;
        if (this.#queue.push(reader) === 1) this.#wakeDue();
      },
      leave: () => {
        hasLeft = true;
        this.#count--;
        wake(reader);
      },
    };
  }

  readonly #wakeDue = (): void => {
    const now = performance.now();
    for (let woken = 0, next; (next = this.#queue[0]); woken++) {
      if (next.dueAt > now) return void setTimeout(this.#wakeDue, Math.ceil(next.dueAt - now));
      if (woken === MOST_WOKEN) return void setImmediate(this.#wakeDue);
      this.#queue.shift();
      wake(next);
    }
  };
}
