import { once } from "node:events";
import type { ForumMap } from "../access/forum-map";
import { deadlineIn } from "../deadline";
import type { Store } from "../store/store";

const STORE_PATIENCE_MS = 2000;

export interface Readiness {
  ready: boolean;
  store: boolean;
  /** Its categories and groups are known. A forum that is down later leaves the panel working. */
  forum: boolean;
  stopping: boolean;
}

interface Parts {
  store: Store;
  map: ForumMap;
  /** Aborts when the server begins to stop. */
  draining: AbortSignal;
}

/** Whether a load balancer should send requests here. */
export function readinessOf({ store, map, draining }: Parts): () => Promise<Readiness> {
  // Anyone may ask, so they share one query, and a stalled store collects no queue of them.
  let reading: Promise<boolean> | undefined;
  const read = (): Promise<boolean> =>
    (reading ??= store.db
      .selectFrom("state")
      .select("key")
      .limit(1)
      .execute()
      .then(Boolean, () => false)
      .finally(() => (reading = undefined)));

  return async () => {
    const late = once(deadlineIn(STORE_PATIENCE_MS), "abort").then(() => false);
    const parts = { store: await Promise.race([read(), late]), forum: map.loaded };
    const stopping = draining.aborted;
    return { ready: parts.store && parts.forum && !stopping, ...parts, stopping };
  };
}
