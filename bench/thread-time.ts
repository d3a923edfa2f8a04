import type { Page } from "playwright-core";

/**
 * Ms of the page's main thread from each mark to the next `update` mark; `start` marks begin anew.
 * The thread's own clock stands still while it is idle or another process has the core.
 */
export async function timeUpdates(page: Page, run: () => Promise<unknown>): Promise<number[]> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["blink.user_timing"] });
  await run();
  const { traceEvents } = JSON.parse(String(await browser?.stopTracing())) as {
    traceEvents: { name: string; tts?: number }[];
  };
  const marks = traceEvents.filter(({ name }) => name === "update" || name === "start");
  marks.sort((a, b) => (a.tts ?? NaN) - (b.tts ?? NaN));
  return marks.flatMap(({ name, tts = NaN }, index) =>
    name === "update" ? (tts - (marks[index - 1]?.tts ?? NaN)) / 1000 : [],
  );
}
