import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";

const programNames = ["chromium", "chromium-browser", "google-chrome", "chrome"];

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env.CHROMIUM_PATH ??
    programNames.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM_PATH.");
  return found;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium() });
}

/** A list that grows with the page's uncaught errors, console errors and deprecations. */
export function collectProblems(page: Page): string[] {
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.stack || `${error.name}: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error" || /deprecat/i.test(message.text())) {
      problems.push(`${message.text()} (${message.location().url})`);
    }
  });
  return problems;
}
