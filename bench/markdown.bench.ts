// Main-thread CPU time to stream an answer in Chromium: one render and one forced layout a token,
// paint and highlighting excluded. Docent plays every token. The peers would take hours that way,
// so their totals are scaled up from short runs of tokens spread evenly over the answer, unless
// that shows a few seconds to be enough. The short answer is the start of the long one.
import { build } from "esbuild";
import { execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { compile } from "sass";
import { packagePath } from "../server/package-root";
import { launchChromium } from "../tests/support/browser";
import { sampleAnswers } from "./markdown-texts";
import { timeUpdates } from "./thread-time";

const PEERS = "streamdown@2.8.3 react@19.3.1 react-dom@19.3.1";
const [SHORT, LONG] = [4000, 16_000];
const WARM_UP_TOKENS = 1500;
const SAMPLES = 4;
const SAMPLE_MS = 150;
const PLAYED_WHOLE_UNDER_MS = 8000;
const SLOW_MS = 8;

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

const begin = (page: Page, name: string, text: string): Promise<void> =>
  page.evaluate((scene) => markdownStage.begin(scene.name, scene.text), { name, text });

const play = (page: Page, first: number, last: number): Promise<number> =>
  page.evaluate((range) => markdownStage.play(range.first, range.last), { first, last });

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The total for a range of tokens. The jump to each sample is not counted. */
async function estimate(page: Page, from: number, to: number): Promise<number> {
  const counts: number[] = [];
  const updates = await timeUpdates(page, async () => {
    for (let sample = 0; sample < SAMPLES; sample++) {
      const token = Math.round(from + ((sample + 0.5) / SAMPLES) * (to - from));
      const played = page.evaluate(
        ({ first, last, forMs }) => {
          markdownStage.show(first - 1);
          return markdownStage.play(first, last, forMs);
        },
        { first: token, last: to, forMs: SAMPLE_MS },
      );
      counts.push(await played);
    }
  });
  const means = counts.map((count) => sum(updates.splice(0, count)) / count);
  return (sum(means) / SAMPLES) * (to - from);
}

type Row = Record<string, string | number>;

async function compare(open: (name: string) => Promise<Page>, answer: string): Promise<Row[]> {
  const text = sampleAnswers(LONG)[answer] ?? "";
  async function measure(name: string, run: typeof totals): Promise<number[]> {
    const page = await open(name);
    await begin(page, name, text);
    const result = await run(page, name);
    if ((await page.evaluate(() => markdownStage.shownLength())) < text.length / 2) {
      throw new Error(`${name} did not render the answer.`);
    }
    return result;
  }
  async function totals(page: Page, name: string): Promise<number[]> {
    let short = await estimate(page, 0, SHORT);
    if (short < PLAYED_WHOLE_UNDER_MS) {
      await begin(page, name, text);
      short = sum(await timeUpdates(page, () => play(page, 1, SHORT)));
    }
    return [short, short + (await estimate(page, SHORT, LONG))];
  }

  const all = await measure("docent", (page) => timeUpdates(page, () => play(page, 1, LONG)));
  const streamdown = await measure("streamdown", totals);
  const whole = await measure("whole", totals);
  return [SHORT, LONG].map((tokens, index) => {
    const updates = all.slice(0, tokens);
    return {
      answer,
      tokens,
      "Docent ms": Math.round(sum(updates)),
      "slowest update ms": Number(Math.max(...updates).toFixed(1)),
      [`over ${SLOW_MS} ms`]: updates.filter((duration) => duration > SLOW_MS).length,
      "streamdown ms": Math.round(streamdown[index] ?? NaN),
      "whole text ms": Math.round(whole[index] ?? NaN),
      "streamdown / Docent": Number(((streamdown[index] ?? NaN) / sum(updates)).toFixed(1)),
    };
  });
}

/** A page for each renderer, so that none has to collect another's garbage. */
function pageOpener(browser: Browser, script: string): (name: string) => Promise<Page> {
  const styles = compile(packagePath("assets", "docent.scss")).css;
  const pages = new Map<string, Page>();
  return async (name) => {
    const known = pages.get(name);
    if (known) return known;
    const page = await browser.newPage();
    // What is never seen is never painted, though it is still laid out.
    await page.setContent(`<!doctype html><body style="opacity: 0; font: 16px sans-serif">`);
    await page.addStyleTag({ content: styles });
    await page.addScriptTag({ content: script });
    await begin(page, name, sampleAnswers(WARM_UP_TOKENS)["mixed"] ?? "");
    await play(page, 1, WARM_UP_TOKENS);
    pages.set(name, page);
    return page;
  };
}

export default async function benchmarkMarkdown(): Promise<Row[]> {
  const script = await bundlePageScript();
  const browser = await launchChromium();
  const open = pageOpener(browser, script);
  const rows = [];
  try {
    for (const answer of Object.keys(sampleAnswers(0))) rows.push(...(await compare(open, answer)));
  } finally {
    await browser.close();
  }
  return rows;
}
