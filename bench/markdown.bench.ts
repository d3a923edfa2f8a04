// Main-thread CPU time to stream an answer in Chromium: one render and one forced layout a token,
// paint and highlighting excluded. Docent plays every token. The peers would take hours that way,
// so their totals are scaled up from short runs of tokens spread evenly over the answer.
import { build } from "esbuild";
import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { compile } from "sass";
import { packagePath } from "../server/package-root";
import { launchChromium } from "../tests/support/browser";
import { sampleAnswers } from "./markdown-texts";

const PEERS = "streamdown@2.8.3 react@19.3.1 react-dom@19.3.1";
const SAMPLES = 16;
const TOKENS_PER_SAMPLE = 8;
const DOCENT_RUNS = 3;

const PAGE_SCRIPT = `
  import { createElement } from "react";
  import { flushSync } from "react-dom";
  import { createRoot } from "react-dom/client";
  import { Streamdown } from "streamdown";
  import { stage } from ${JSON.stringify(packagePath("bench", "markdown-page.ts"))};
  stage.renderers.streamdown = (element) => {
    const root = createRoot(element);
    return (text) => flushSync(() => root.render(createElement(Streamdown, null, text)));
  };`;

async function bundlePageScript(): Promise<string> {
  const folder = join(tmpdir(), `docent-bench-${PEERS.replaceAll(/\W/g, "")}`);
  if (!existsSync(join(folder, "package-lock.json"))) {
    mkdirSync(folder, { recursive: true });
    execSync(`npm install --prefix . --ignore-scripts --loglevel=error ${PEERS}`, { cwd: folder });
  }
  const { outputFiles } = await build({
    stdin: { contents: PAGE_SCRIPT, resolveDir: folder },
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

type Play = (first: number, last: number) => Promise<number>;

async function timedPlayer(page: Page): Promise<Play> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuTime = async (): Promise<number> => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN) * 1000;
  };
  return async (first, last) => {
    const before = await cpuTime();
    await page.evaluate((range) => markdownStage.play(range.first, range.last), {
      first,
      last,
    });
    return (await cpuTime()) - before;
  };
}

async function estimate(play: Play, tokens: number): Promise<number> {
  let cpu = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const first = Math.round(((sample + 0.5) / SAMPLES) * tokens);
    await play(first - 1, first - 1);
    cpu += await play(first, first + TOKENS_PER_SAMPLE - 1);
  }
  return (cpu / (SAMPLES * TOKENS_PER_SAMPLE)) * tokens;
}

/** By the thread's own clock, which stands still while another process has the core. */
async function timeUpdates(page: Page, run: () => Promise<unknown>): Promise<number[]> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["blink.user_timing"] });
  await run();
  const { traceEvents } = JSON.parse(String(await browser?.stopTracing())) as {
    traceEvents: { name: string; tts?: number }[];
  };
  const marks = traceEvents.filter(({ name }) => name === "update").map(({ tts }) => tts ?? NaN);
  marks.sort((a, b) => a - b);
  return marks.slice(1).map((end, index) => (end - (marks[index] ?? NaN)) / 1000);
}

async function compare(
  page: Page,
  play: Play,
  text: string,
  tokens: number,
): Promise<Record<string, number>> {
  async function measure<Result>(name: string, run: () => Promise<Result>): Promise<Result> {
    await page.evaluate((scene) => markdownStage.begin(scene.name, scene.text), { name, text });
    const result = await run();
    if ((await page.evaluate(() => markdownStage.shownLength())) < text.length / 2) {
      throw new Error(`${name} did not render the answer.`);
    }
    return result;
  }

  const runs: number[] = [];
  while (runs.length < DOCENT_RUNS) runs.push(await measure("docent", () => play(1, tokens)));
  const docent = runs.sort((a, b) => a - b)[DOCENT_RUNS >> 1] ?? NaN;
  const updates = await measure("docent", () => timeUpdates(page, () => play(1, tokens)));
  const streamdown = await measure("streamdown", () => estimate(play, tokens));
  const whole = await measure("whole", () => estimate(play, tokens));
  return {
    "Docent ms": Math.round(docent),
    "slowest update ms": Number(Math.max(...updates).toFixed(1)),
    "updates over 8 ms": updates.filter((duration) => duration > 8).length,
    "streamdown ms": Math.round(streamdown),
    "whole text ms": Math.round(whole),
    "streamdown / Docent": Number((streamdown / docent).toFixed(1)),
  };
}

export default async function benchmarkMarkdown(): Promise<Record<string, string | number>[]> {
  const script = await bundlePageScript();
  const styles = compile(packagePath("assets", "docent.scss")).css;
  const browser = await launchChromium();
  const rows = [];
  try {
    const page = await browser.newPage();
    // What is never seen is never painted, though it is still laid out.
    await page.setContent(`<!doctype html><body style="opacity: 0; font: 16px sans-serif">`);
    await page.addStyleTag({ content: styles });
    await page.addScriptTag({ content: script });
    const play = await timedPlayer(page);
    await compare(page, play, sampleAnswers(1000)["mixed"] ?? "", 1000);
    for (const tokens of [4000, 16_000]) {
      for (const [answer, text] of Object.entries(sampleAnswers(tokens))) {
        rows.push({ answer, tokens, ...(await compare(page, play, text, tokens)) });
      }
    }
  } finally {
    await browser.close();
  }
  return rows;
}
