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
 * Runs work under a signal that follows the given one, and also aborts after a time. It leaves
 * nothing behind, where `AbortSignal.any` on Node 20 grows a long-lived signal with every call.
 */
export async function within<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(tooLong()), ms);
  const follow = (): void => controller.abort(outer?.reason);
  if (outer?.aborted) follow();
  if (outer) setMaxListeners(0, outer);
  outer?.addEventListener("abort", follow);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", follow);
  }
}
