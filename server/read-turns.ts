import type { Socket } from "node:net";

/** Below this many bodies in progress, each is read as it arrives. */
const CROWD = 100;
const REST_MS = 40;
/** Few enough that a new question waits only a few milliseconds for each of its steps. */
const MOST_WOKEN = 48;

/** `Socket.pause` goes on reading into a buffer. Node's own server uses these to really stop. */
interface Handle {
  reading: boolean;
  readStart(): void;
  readStop(): void;
}

const handleOf = (socket: Socket): Handle | undefined =>
  (socket as unknown as { _handle?: Handle | null })._handle ?? undefined;

/**
 * Has a crowd of trickling streams take turns. A read costs ten times what a token in it does, and
 * left alone the event loop reads each socket for every token, or under strain some half as often
 * as the rest.
 */
export class ReadTurns {
  #count = 0;
  /** When each may be read again, soonest first. */
  readonly #resting = new Map<Socket, number>();
  #isWaking = false;

  /** Returns the way to leave. */
  join(socket: Socket): () => void {
    this.#count++;
    return () => {
      this.#count--;
      this.#wake(socket);
    };
  }

  /** Call it after a read. */
  rest(socket: Socket): void {
    if (this.#count < CROWD || this.#resting.has(socket)) return;
    handleOf(socket)?.readStop();
    this.#resting.set(socket, performance.now() + REST_MS);
    if (!this.#isWaking) this.#wakeDue();
  }

  #wake(socket: Socket): void {
    const handle = handleOf(socket);
    if (this.#resting.delete(socket) && handle?.reading) handle.readStart();
  }

  readonly #wakeDue = (): void => {
    const now = performance.now();
    let woken = 0;
    this.#isWaking = true;
    for (const [socket, dueAt] of this.#resting) {
      if (dueAt > now) return void setTimeout(this.#wakeDue, Math.ceil(dueAt - now));
      if (woken++ === MOST_WOKEN) return void setImmediate(this.#wakeDue);
      this.#wake(socket);
    }
    this.#isWaking = false;
  };
}
