import type { Store } from "../store/store";
import { Thread } from "../thread";
import type { AdminQueries } from "./admin-queries.worker";
import type { AdminParts } from "./parts";

const threads = new WeakMap<Store, Thread<AdminQueries>>();

/** The thread for long reads, which would hold up the streams. It starts when first needed. */
export function queriesOf({ store, signal }: AdminParts): Thread<AdminQueries> {
  const known = threads.get(store);
  if (known) return known;
  const thread = new Thread<AdminQueries>("admin-queries", store.address);
  threads.set(store, thread);
  signal.addEventListener("abort", () => void thread.close());
  return thread;
}
