import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../server/package-root";
import { collectProblems, launchChromium } from "../support/browser";

const OUT_DIR = "dist/tests/addon";

// In a process of its own, because the build sets NODE_ENV.
const BUILD = `
  const { buildEmberApp } = await import("./config/build/ember.mjs");
  await buildEmberApp({ folder: "tests/addon", outDir: "${OUT_DIR}", mode: "development" });`;

test("the addon's rendering tests pass in Chromium", { timeout: 600_000 }, async () => {
  await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", BUILD], {
    cwd: packagePath(),
  });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const problems = collectProblems(page);
  await page.route("**/*", (route) =>
    route.fulfill({ path: packagePath(OUT_DIR, new URL(route.request().url()).pathname) }),
  );
  await page.route("**/uploads/**", (route) => route.fulfill({ body: "" }));

  // ADDON_FILTER picks tests by a part of their name.
  await page.goto(`http://localhost/index.html?filter=${process.env.ADDON_FILTER ?? ""}`);
  expect(problems).toEqual([]);
  const run = await page.waitForFunction("globalThis.testRun", null, { timeout: 0, polling: 250 });
  const { status, results } = await run.jsonValue();

  console.log(`${results.length} rendering tests ran.`);
  expect(results.filter((result) => result.status !== "passed")).toEqual([]);
  expect(results.length).toBeGreaterThan(0);
  expect(status).toBe("passed");
  expect(problems).toEqual([]);
});
