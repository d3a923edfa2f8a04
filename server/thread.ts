import { parentPort, Worker } from "node:worker_threads";
import { packagePath } from "./package-root";

type Functions<T> = { [Name in keyof T]: (...values: never[]) => Promise<unknown> };

interface Request {
  id: number;
  name: string;
  values: never[];
}

interface Reply {
  id: number;
  result?: unknown;
  error?: Error;
  code?: unknown;
}

interface Note<T> {
  note: T;
}

/** Calls the functions that a `*.worker.ts` file serves. A thread that dies is started again. */
export class Thread<T extends Functions<T>, N = never> {
  #worker?: Worker;
  #closed = false;
  #lastId = 0;
  readonly #waiting = new Map<number, (reply: Omit<Reply, "id">) => void>();

  constructor(
    private readonly name: string,
    private readonly workerData: unknown,
    private readonly onNote?: (note: N) => void,
  ) {}

  async call<Name extends keyof T & string>(
    name: Name,
    ...values: Parameters<T[Name]>
  ): Promise<Awaited<ReturnType<T[Name]>>> {
    if (this.#closed) throw new Error(`The ${this.name} thread is closed`);
    const worker = (this.#worker ??= this.#start());
    const id = ++this.#lastId;
    worker.postMessage({ id, name, values });
    worker.ref();
    const { result, error, code } = await new Promise<Omit<Reply, "id">>((resolve) => {
      this.#waiting.set(id, resolve);
    });
    this.#waiting.delete(id);
    if (this.#waiting.size === 0) worker.unref();
    if (error) throw code === undefined ? error : Object.assign(error, { code });
    return result as Awaited<ReturnType<T[Name]>>;
  }

  /** Lets calls in progress finish, as ending a thread inside native code can crash the process. */
  async close(): Promise<void> {
    this.#closed = true;
    const worker = this.#worker;
    if (!worker) return;
    worker.postMessage("close");
    await new Promise((resolve) => {
      worker.once("exit", resolve);
      this.#waiting.set(0, resolve);
      worker.ref();
    });
  }

  #start(): Worker {
    // Some flags of the program that embeds us, such as --input-type, would stop a worker.
    const worker = new Worker(packagePath("dist", "node", `${this.name}.worker.mjs`), {
      workerData: this.workerData,
      execArgv: process.execArgv.filter((flag) => flag === "--use-env-proxy"),
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    });
    let error = new Error(`The ${this.name} thread stopped`);
    worker.on("message", (message: Reply | Note<N>) =>
      "note" in message ? this.onNote?.(message.note) : this.#waiting.get(message.id)?.(message),
    );
    worker.on("error", (cause: Error) => (error = cause));
    worker.on("exit", () => {
      this.#worker = undefined;
      for (const settle of this.#waiting.values()) settle({ error });
    });
    return worker;
  }
}

/** From a worker, unasked. It arrives before the reply to any call that ends later. */
export function notify(note: unknown): void {
  parentPort!.postMessage({ note });
}

/** The worker's side. Calls run one at a time, in order, except that `urgent` ones start at once. */
export function serve<T extends Functions<T>>(
  functions: T,
  close?: () => Promise<void>,
  urgent: (keyof T)[] = [],
): void {
  const port = parentPort!;
  let previous = Promise.resolve();

  async function handle(request: Request | "close"): Promise<void> {
    if (request === "close") {
      await close?.();
      return port.close();
    }
    try {
      const result = await functions[request.name as keyof T](...request.values);
      port.postMessage({ id: request.id, result });
    } catch (cause) {
      // Only built-in errors keep their message on the way to another thread, and none its code.
      const { message, stack, code } = cause as NodeJS.ErrnoException;
      const error = Object.assign(new Error(message), { stack });
      port.postMessage({ id: request.id, error, code });
    }
  }

  /** Apart, so that a started call's values are not kept while earlier calls go on. */
  function waitFor(started: Promise<void>): void {
    previous = previous.then(() => started);
  }

  port.on("message", (request: Request | "close") => {
    if (request !== "close" && urgent.includes(request.name as keyof T)) waitFor(handle(request));
    else previous = previous.then(() => handle(request));
  });
}
