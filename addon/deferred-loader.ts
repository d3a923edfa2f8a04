import { waitForPromise } from "@ember/test-waiters";
import type * as Deferred from "./deferred";
import type { Host } from "./host";

const loaded = new WeakMap<Host["loadDeferred"], typeof Deferred>();

/** The module if it has arrived, so that text can be drawn in the frame that asks for it. */
export function loadedDeferred(host: Host): typeof Deferred | undefined {
  return loaded.get(host.loadDeferred);
}

/** Gives undefined when the download fails. */
export async function loadDeferred(host: Host): Promise<typeof Deferred | undefined> {
  const deferred =
    loadedDeferred(host) ?? (await waitForPromise(host.loadDeferred()).catch(() => undefined));
  if (deferred) loaded.set(host.loadDeferred, deferred);
  return deferred;
}
