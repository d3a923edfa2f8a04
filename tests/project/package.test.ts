import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../server/http/listen";
import { collectProblems, launchChromium } from "../support/browser";
import { signInTo } from "../support/docent";
import { createTopic, openForum, signIn } from "../support/forum";
import { startModel } from "../support/model";
import { installFromGit, installPacked, run } from "./installs";

const BUILDING_MS = 900_000;
const root = mkdtempSync(join(tmpdir(), "docent-package-"));
const commands = {};

beforeAll(async () => {
  [commands.packed, commands.git] = await Promise.all([installPacked(root), installFromGit(root)]);
}, BUILDING_MS);
afterAll(() => rm(root, { recursive: true }));

async function modelVariables() {
  const model = await startModel({ reply: () => "It is **so** [1]." });
  onTestFinished(() => model.close());
  return { PATH: process.env.PATH, OPENAI_BASE_URL: model.url, DOCENT_MODEL: "scripted" };
}

function start(command, args, cwd, env) {
  const child = spawn(command, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(async () => void (child.kill() && (await once(child, "exit"))));
  return child;
}

async function startSandbox(command) {
  const child = start(command, ["sandbox", "--port", "0"], root, await modelVariables());
  return /http:\S+/.exec(await once(child.stdout, "data"))[0];
}

async function askIn(url, prepare = async () => {}) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const problems = collectProblems(page);
  await page.goto(url);
  await page.locator(".docent-launcher").waitFor();
  await prepare(page);
  await page.click(".docent-launcher");
  await page.fill(".docent-composer__input", "How do I install it?");
  await page.keyboard.press("Enter");
  await page.locator(".docent-exchange.is-done").waitFor();
  expect(await page.locator(".docent-markdown strong").innerText()).toBe("so");
  expect(problems).toEqual([]);
  return page;
}

describe.each(["packed", "git"])("installed from %s", (kind) => {
  test("it runs the sandbox", async () => {
    const page = await askIn(await startSandbox(commands[kind]));
    expect(await page.locator(".docent-sources").innerText()).toMatch(/install/i);
  });

  test("it sets up a forum and serves it", async () => {
    const forum = await openForum();
    onTestFinished(() => forum.close());
    const title = "How to calibrate the marigold";
    await createTopic(forum, { as: "admin", title, raw: "A marigold takes three turns." });
    const probe = await listen(() => new Response(), "127.0.0.1", 0);
    await probe.close();
    const [url, folder] = [`http://127.0.0.1:${probe.port}`, mkdtempSync(join(root, "host-"))];
    const env = { ...(await modelVariables()), DOCENT_PORT: probe.port, DOCENT_LOG_LEVEL: "warn" };
    const docent = (...args) =>
      run(commands[kind], args, folder, { ...env, DISCOURSE_ADMIN_KEY: forum.adminKey });

    await docent("setup", "--yes", "--forum", forum.url, "--url", url, "--bot-username", "guide");
    await docent("index");
    const server = start(commands[kind], ["serve"], folder, env);
    await vi.waitFor(async () => expect((await fetch(`${url}/ready`)).ok).toBe(true), 30_000);
    await docent("doctor");
    expect(await (await fetch(`${url}/console/`)).text()).toContain("<script");
    const admin = await signInTo(url, await signIn(forum, "admin"));
    expect(await admin.ask("How do I calibrate a marigold?")).toMatchObject({
      answer: "It is **so** [1].",
      sources: [{ title, cited: true }],
    });
    server.kill();
    expect(await once(server, "exit")).toEqual([0, null]);
  }, 120_000);
});

test("a server's install holds no Ember", () => {
  const packages = join(root, "lib/node_modules/discourse-docent/node_modules");
  expect(["libsql", "ember-source"].filter((name) => existsSync(join(packages, name)))).toEqual([
    "libsql",
  ]);
});

describe("in a fresh Ember app", { timeout: BUILDING_MS }, () => {
  const app = join(root, "app");
  const tool = (name, ...args) => run(join(app, "node_modules/.bin", name), args, app);

  test("the types check what is passed", async () => {
    expect(await tool("ember-tsc")).toBe("");
  });

  test("the addon renders, styled, and answers", async () => {
    await tool("vite", "build", "--base", "/fresh/");
    const url = await startSandbox(commands.git);
    // On the sandbox's origin, whose first page has signed the member in.
    const page = await askIn(url, async (page) => {
      await page.route(`${url}/fresh/**`, (route) =>
        route.fulfill({ path: route.request().url().replace(`${url}/fresh`, `${app}/dist`) }),
      );
      await page.goto(`${url}/fresh/index.html`);
    });
    expect(await page.title()).toBe("A fresh Ember app");
    expect(await page.getByText("You asked: How do I install it?").count()).toBe(1);
    const panel = page.locator(".docent-panel");
    expect(await panel.evaluate((element) => getComputedStyle(element).position)).toBe("fixed");
  });
});
