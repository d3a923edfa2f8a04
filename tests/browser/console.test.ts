import axe from "axe-core";
import { readFile } from "node:fs/promises";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startSandbox } from "../../sandbox/sandbox";
import { addAnswers, type AdminStage, openAdminStage } from "../server/admin/harness";
import { collectProblems, launchChromium } from "../support/browser";
import { createTopic, signIn } from "../support/forum";

const MARKUP = `<img src=x onerror="document.title='run'"> Where is my invoice?`;

let stage: AdminStage;
let browser: Browser;
let answerId: string;

const settings = () => stage.server.docent.settings;
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const go = (page: Page, name: string) =>
  page.getByRole("link", { name, exact: true }).first().click();
const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

async function open(hash: string, options: BrowserContextOptions = {}, username = "admin") {
  const context = await browser.newContext(options);
  const { cookies } = await signIn(stage.forum, username);
  await context.addCookies(
    [...cookies].map(([name, value]) => ({ name, value, url: stage.forum.url })),
  );
  const page = await context.newPage();
  const problems = collectProblems(page);
  onTestFinished(async () => {
    await context.close();
    // The browser logs each refusal that a test provokes.
    expect(problems.filter((problem) => !/status of 40[019]/.test(problem))).toEqual([]);
  });
  await page.goto(`${stage.server.url}/console#/${hash}`, { waitUntil: "commit" });
  await page.waitForSelector("main");
  return page;
}

beforeAll(async () => {
  stage = await openAdminStage();
  await createTopic(stage.forum, {
    title: "Winding a carriage clock",
    raw: "Wind a carriage clock weekly, with the brass key.",
  });
  await stage.awaitIndexed("carriage clock");
  ({ id: answerId } = await (await stage.panelOf("alice")).ask("Winding a carriage clock?"));
  await addAnswers(stage.server.docent.store, [
    ...Array.from({ length: 60 }, (_, i) => ({
      at: Date.now() - (i + 1) * 3_600_000,
      question: `Question ${i}`,
    })),
    { question: MARKUP, answer: MARKUP, rating: -1 },
    ...["Is there a ferry timetable?", "ferry timetable"].map((question) => ({
      question,
      found: 0,
    })),
  ]);
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  await stage?.forum.close();
});

test("a member who is no admin is turned away", async () => {
  const page = await open("settings", {}, "alice");
  await see(page, "Only the forum's admins");
  expect(await page.locator("nav").count()).toBe(0);
});

test("the overview pauses the bot, draws charts and keeps the last health check", async () => {
  const page = await open("");
  expect(page.url()).not.toContain("sso");
  await page.getByRole("switch").click();
  await see(page, "The assistant is paused");
  expect([settings().current.paused, await page.getByRole("switch").isChecked()]).toEqual([
    true,
    true,
  ]);
  await page.getByRole("switch").click();
  await see(page, "The assistant is answering");

  await page.getByRole("img", { name: "Questions: 64" }).waitFor();
  await press(page, "Check now");
  await page.waitForSelector(".health__finding .badge.--ok");
  await go(page, "7 days");
  await page.waitForSelector(".chart:first-child .chart__day:nth-of-type(7):last-of-type", {
    state: "attached",
  });
  await see(page, "Last checked");
});

test("answers are paged, filtered, shown as text and exported", async () => {
  const page = await open("answers");
  await go(page, "Older");
  await see(page, "Question 59");
  await go(page, "Not helpful");
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: MARKUP }).waitFor();
  await press(page, "Export CSV");
  expect((await readFile(await (await download).path(), "utf8")).trim().split("\r\n")).toHaveLength(
    2,
  );
  await go(page, MARKUP);
  await page.waitForSelector(".docent-markdown > *");
  expect(await page.locator("main img").count()).toBe(0);
});

test("a gap is answered with a correction, which can be edited and deleted", async () => {
  const page = await open("gaps");
  await see(page, "2×");
  await go(page, "Answer it");
  await page.fill("[name=answer]", "The ferry sails at noon.");
  expect(await page.locator("[name=audience]:checked").count()).toBe(0);
  await page.getByLabel("Everyone").check();
  await press(page, "Save correction");
  await see(page, "It is a source from now on");
  await go(page, "Gaps");
  await see(page, "No question is waiting");

  await go(page, "Corrections");
  await go(page, "Edit");
  await page.fill("[name=answer]", "The ferry sails at one.");
  await press(page, "Save correction");
  await page.waitForSelector(".correction .as-typed:has-text('at one')");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete");
  await see(page, "There are none yet");
});

test("a prompt goes from draft to published, and back to its default", async () => {
  const original = settings().current.prompts.private;
  const page = await open("prompts");
  await page.fill("[name=prompt]", "Speak like a sailor.");
  await press(page, "Save as draft");
  await see(page, "Members still get");
  expect(settings().current.prompts.private).toBe(original);
  await press(page, "Publish");
  await page.waitForSelector(".version:has-text('sailor')");
  expect(settings().current.prompts.private).toBe("Speak like a sailor.");
  await press(page, "Reset to default");
  await press(page, "Publish");
  await page.waitForSelector(".version + .version");
  expect(settings().current.prompts.private).toBe(original);
});

test("a category prompt is previewed, guarded, and not saved over another admin's", async () => {
  const page = await open("categories/4");
  await page.getByLabel("Always reply").check();
  await page.fill("[name=docent-prompt]", "Greet me warmly.");
  stage.model.reply(() => "A **warm** welcome.");
  await press(page, "Preview");
  await page.waitForSelector(".docent-category-prompt__preview strong:has-text('warm')");

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await Promise.all([asked, go(page, "Gaps")]);
  await settings().update({ replies: { autoReply: { 4: { prompt: "Their wording." } } } });
  await press(page, "Save AI reply");
  await page.waitForSelector(".docent-category-prompt__theirs:has-text('Their wording.')");
  await press(page, "Save AI reply");
  await page.waitForSelector(".split__list .badge:has-text('Always')");
  await see(page, /^Saved\.$/);
  expect(settings().current.replies.autoReply[4]).toMatchObject({
    mode: "always",
    prompt: "Greet me warmly.",
  });

  await page.fill("[name=docent-prompt]", "A second thought.");
  page.once("dialog", (dialog) => dialog.accept());
  await go(page, "Gaps");
  await see(page, "grouped by subject");
  await page.goBack();
  expect(await page.inputValue("[name=docent-prompt]")).toBe("Greet me warmly.");
});

test("a refused setting is shown where it is, and a lapsed sign-in loses nothing", async () => {
  const page = await open("settings/budget");
  await page.getByLabel("Dollars a day").fill("lots");
  await press(page, "General");
  await page.getByLabel("Suggested questions").fill("Hello, who are you?\n\nWhat is new?");
  await press(page, "Save changes");
  await page.waitForSelector("[id='budget.dailyDollars'][aria-invalid]");
  expect(settings().current.panel.starters).toEqual([]);

  await page.getByLabel("Dollars a day").fill("7.5");
  await stage.server.docent.store.db.deleteFrom("sessions").execute();
  await press(page, "Save changes");
  await see(page, "Saved and in force");
  expect(settings().current).toMatchObject({
    budget: { dailyDollars: 7.5 },
    panel: { starters: ["Hello, who are you?", "What is new?"] },
  });

  await press(page, "Access");
  await page.getByLabel("Username").fill("alice");
  await press(page, "Look up");
  await see(page, "49 of 50");
  await press(page, "Reset this week");
  await see(page, "50 of 50");
  const download = page.waitForEvent("download");
  await press(page, "Export JSON");
  expect(
    JSON.parse(await readFile(await (await download).path(), "utf8")).budget.dailyDollars,
  ).toBe(7.5);
});

test("a shorter retention period is asked about, and another admin's value is shown", async () => {
  const page = await open("settings");
  await page.getByLabel("Keep for (days)").fill("9");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await Promise.all([asked, press(page, "Save changes")]);
  await settings().update({ retentionDays: 365 });
  await page.getByLabel("Keep for (days)").fill("180");
  await press(page, "Save changes");
  await see(page, "Someone else has set this to: 365");
  expect(settings().current.retentionDays).toBe(365);
});

test("it works below a path, as in the sandbox", async () => {
  const sandbox = await startSandbox({ port: 0 }, { DOCENT_LOG_LEVEL: "silent" });
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(sandbox.close));
  const { cookies } = await signIn({ ...stage.forum, url: sandbox.url }, "admin");
  await page
    .context()
    .addCookies([...cookies].map(([name, value]) => ({ name, value, url: sandbox.url })));
  await page.goto(`${sandbox.url}/docent/console`, { waitUntil: "commit" });
  await page.getByRole("switch").click();
  await see(page, "The assistant is paused");
  await press(page, "Check now");
  await page.waitForSelector(".health__finding .badge.--ok");
  expect(await page.locator(".health__finding:has(.--failed)").allTextContents()).toEqual([]);
});

test.each([
  { colorScheme: "light", locale: "en", viewport: { width: 1280, height: 800 } },
  { colorScheme: "dark", locale: "ja", viewport: { width: 375, height: 700 } },
] as const)(
  "every page is labelled, accessible and fits: $colorScheme, $locale",
  async (options) => {
    const page = await open("overview", { ...options, bypassCSP: true });
    await page.evaluate(axe.source);
    const sections = Object.keys(settings().current).filter(
      (name) => typeof settings().current[name] === "object" && !/prompts|panel|texts/i.test(name),
    );
    const pages = [
      "answers",
      `answer/${answerId}`,
      "gaps",
      "corrections",
      "prompts",
      "texts",
      "categories/4",
      "settings",
      "overview",
    ];
    for (const hash of [...pages, ...sections.map((name) => `settings/${name}`)]) {
      const previous = await page.$("main");
      await page.evaluate(`location.hash = "#/${hash}"`);
      await previous.waitForElementState("hidden");
      await page.waitForSelector(
        hash.startsWith("categories") ? "[name=docent-prompt]" : "main .card",
      );
      expect([
        hash,
        (await page.evaluate("axe.run({ resultTypes: ['violations'] })")).violations,
      ]).toEqual([hash, []]);
      expect([
        hash,
        await page.evaluate("document.documentElement.scrollWidth <= innerWidth"),
      ]).toEqual([hash, true]);
      // A missing text shows its key, and a setting without a label its dotted name.
      expect(await page.textContent("main")).not.toMatch(/\[\w+\.[\w.]+\]/);
      const unlabelled = `[...document.querySelectorAll("label[for]")].map((it) => it.htmlFor === it.textContent.trim() ? it.htmlFor : []).flat()`;
      expect(await page.evaluate(unlabelled)).toEqual([]);
    }
  },
  180_000,
);

test("a text of the server's is reworded, refused and reset", async () => {
  const page = await open("texts");
  await page.getByLabel("Language").selectOption("ja");
  await page.getByLabel("Filter").fill("too_large");
  const input = page.getByLabel("problems.too_large");
  await input.fill("%{size} まで");
  await press(page, "Save");
  await see(page, "%{size} is not available");
  await input.fill("%{limit} kB まで");
  await press(page, "Save");
  await see(page, "Saved.");
  const text = () => settings().textsIn("ja")("server.problems.too_large", { limit: 5 });
  expect(text()).toBe("5 kB まで");
  await press(page, "Reset to default");
  await expect.poll(text).toContain("大き");
});
