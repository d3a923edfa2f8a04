// How soon the panel opens, and what a frame costs in a long conversation, in Chromium. The addon is
// a production build, and its server is in the page's memory, so the network has no part in it.
// Times are the main thread's own, except those called elapsed.
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { execFileSync } from "node:child_process";
import type { Browser, Page } from "playwright-core";
import { listen } from "../sandbox/listen";
import { packagePath } from "../server/package-root";
import { launchChromium } from "../tests/support/browser";
import { timeUpdates } from "./thread-time";

type Row = Record<string, string | number>;

const OUT_DIR = "dist/bench/panel-page";
const MESSAGES = 500;
const OPENINGS = 5;
/** After opening a tab the browser starts a spare process, which takes the cores for a moment. */
const SETTLING_MS = 700;
/** A hard fling: 24,000 pixels a second. */
const PIXELS_PER_FRAME = 400;
const FRAME_MS = 1000 / 60;

// In a process of its own, because the build sets NODE_ENV.
const BUILD = `
  const { buildEmberApp } = await import("./config/build/ember.mjs");
  await buildEmberApp({ folder: "bench/panel-page", outDir: "${OUT_DIR}" });`;

type Load = (messages: number) => Promise<Page>;

async function loadPage(browser: Browser, address: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(address);
  await page.waitForSelector(".docent-launcher");
  await page.waitForTimeout(SETTLING_MS);
  return page;
}

function rowOf(task: string, times: number[], limit: number): Row {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number =>
    Number(sorted[Math.round(share * (sorted.length - 1))]?.toFixed(1));
  return {
    task,
    count: times.length,
    "p50 ms": at(0.5),
    "p99 ms": at(0.99),
    "worst ms": at(1),
    "limit ms": Math.round(limit),
    over: times.filter((time) => time > limit).length,
  };
}

/** Each first opening is on a new page, where none of the panel's code has run yet. */
async function openings(load: Load, messages: number): Promise<Row[]> {
  const runs: Record<string, number[]> = {};
  for (let run = 0; run < OPENINGS; run++) {
    const page = await load(messages);
    for (const task of ["open", "open again"]) {
      const busy = await timeUpdates(page, async () => {
        const elapsed = await page.evaluate(() => panelStage.open());
        (runs[`${task}, ${messages} messages, elapsed`] ??= []).push(elapsed);
      });
      (runs[`${task}, ${messages} messages`] ??= []).push(...busy);
      await page.evaluate(() => panelStage.close());
      await page.waitForSelector(".docent-panel", { state: "detached" });
    }
    await page.close();
  }
  return Object.entries(runs).map(([task, times]) => rowOf(task, times, 100));
}

async function frames(load: Load): Promise<Row[]> {
  const page = await load(MESSAGES);
  await page.evaluate(() => panelStage.open());
  const scroll = (speed: number): Promise<number[]> =>
    timeUpdates(page, () => page.evaluate((pixels) => panelStage.scroll(pixels), speed));
  const up = await scroll(-PIXELS_PER_FRAME);
  const shown = await page.locator(".docent-exchange").count();
  if (shown !== MESSAGES / 2) throw new Error(`Scrolling reached only ${shown} exchanges.`);
  const down = await scroll(PIXELS_PER_FRAME);
  const streaming = await timeUpdates(page, () => page.evaluate(() => panelStage.stream()));
  return [
    rowOf("frame, scrolling up", up, FRAME_MS),
    rowOf("frame, scrolling down", down, FRAME_MS),
    rowOf("frame, streaming below them", streaming, FRAME_MS),
  ];
}

export default async function benchmarkPanel(): Promise<Row[]> {
  execFileSync(process.execPath, ["--input-type=module", "--eval", BUILD], { cwd: packagePath() });
  // A server of its own, as a route would send each file through the browser's debugger.
  const files = new Hono().use(serveStatic({ root: packagePath(OUT_DIR) }));
  const server = await listen(0, files.fetch);
  const browser = await launchChromium();
  const load: Load = (messages) => loadPage(browser, `${server.url}/?messages=${messages}`);
  try {
    const opened = [...(await openings(load, 0)), ...(await openings(load, MESSAGES))];
    return [...opened, ...(await frames(load))];
  } finally {
    await browser.close();
    await server.close();
  }
}
