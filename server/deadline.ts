/**
 * A signal that aborts after a time. On Node 20, one from `AbortSignal.timeout` can be collected
 * while only `AbortSignal.any` refers to it, and then never fires; here the timer keeps it alive.
 */
export function deadlineIn(ms: number): AbortSignal {
  const controller = new AbortController();
  const expire = (): void => controller.abort(new DOMException("It took too long", "TimeoutError"));
  setTimeout(expire, ms).unref();
  return controller.signal;
}
