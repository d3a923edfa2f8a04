import { setMaxListeners } from "node:events";

const tooLong = (): Error => new DOMException("It took too long", "TimeoutError");

/**
 * A signal that aborts after a time. On Node 20, one from `AbortSignal.timeout` can be collected
 * while only `AbortSignal.any` refers to it, and then never fires; here the timer keeps it alive.
 */
export function deadlineIn(ms: number): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(tooLong()), ms).unref();
  return controller.signal;
}

/**
 * Runs work under a controller of its own, which follows the given signals. It leaves nothing
 * behind, where `AbortSignal.any` on Node 20 grows a long-lived signal with every call.
 */
export async function following<T>(
  outers: (AbortSignal | undefined)[],
  work: (own: AbortController) => Promise<T>,
): Promise<T> {
  const own = new AbortController();
  const signals = outers.filter((it) => it !== undefined);
  const follow = (): void => own.abort(signals.find((it) => it.aborted)?.reason);
  for (const signal of signals) {
    if (signal.aborted) follow();
    setMaxListeners(0, signal);
    signal.addEventListener("abort", follow);
  }
  try {
    return await work(own);
  } finally {
    for (const signal of signals) signal.removeEventListener("abort", follow);
  }
}

/**
 * Runs work under a signal that follows the given one, and also aborts after a time. Work that fails
 * once it is stopped rejects with the reason, which for the time is what `onTimeout` gives.
 */
export function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
  onTimeout: () => Error = tooLong,
): Promise<T> {
  return following([outer], async (own) => {
    const timer = setTimeout(() => own.abort(onTimeout()), ms);
    try {
      return await work(own.signal);
    } catch (error) {
      throw own.signal.aborted ? own.signal.reason : error;
    } finally {
      clearTimeout(timer);
    }
  });
}
