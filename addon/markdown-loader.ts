import { waitForPromise } from "@ember/test-waiters";
import type { Host } from "./host";
import type * as Markdown from "./markdown/index";

const loaded = new WeakMap<Host["loadMarkdown"], typeof Markdown>();

/** The renderer if it has arrived, so that text can be drawn in the frame that asks for it. */
export function loadedMarkdown(host: Host): typeof Markdown | undefined {
  return loaded.get(host.loadMarkdown);
}

/** Gives undefined when the download fails; the next call tries again. */
export async function loadMarkdown(host: Host): Promise<typeof Markdown | undefined> {
  const markdown =
    loadedMarkdown(host) ?? (await waitForPromise(host.loadMarkdown()).catch(() => undefined));
  if (markdown) loaded.set(host.loadMarkdown, markdown);
  return markdown;
}
