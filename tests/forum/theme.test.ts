import axe from "axe-core";
import { gzipSync } from "node:zlib";
import type { Browser, Route } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { botOf } from "../support/bot";
import { collectProblems, launchChromium } from "../support/browser";
import { startDocent, type TestDocent } from "../support/docent";
import {
  changeSiteSettings,
  type CookieSession,
  createTopic,
  live,
  openForum,
  signIn,
  type TestForum,
  unique,
  withAdminSession,
} from "../support/forum";
import { startModel } from "../support/model";
import { installTheme, themedContext } from "../support/theme";

// Only a real Discourse can compile a theme. With OPENAI_BASE_URL and DOCENT_MODEL set, the answers
// come from that model, and otherwise from a scripted one.
describe.runIf(live)("the theme component", () => {
  const keyword = unique("zebra").replace("_", "");
  let forum: TestForum;
  let server: TestDocent;
  let browser: Browser;
  let alice: CookieSession;
  let themeId: number;
  let topicId: number;
  let bot: string;

  async function openPage(session: CookieSession | null = alice) {
    const context = await (session
      ? themedContext(browser, { forum, session, themeId })
      : browser.newContext());
    onTestFinished(() => context.close());
    const page = await context.newPage();
    page.setDefaultTimeout(180_000);
    const calls: string[] = [];
    page.on("request", (request) => {
      if (request.url().startsWith(server.url)) calls.push(new URL(request.url()).pathname);
    });
    return { page, calls, problems: collectProblems(page) };
  }

  beforeAll(async () => {
    forum = await withAdminSession(await openForum());
    await changeSiteSettings(forum, {
      allow_user_locale: true,
      // One member posts several times in a row.
      rate_limit_create_post: 0,
      rate_limit_new_user_create_post: 0,
    });
    const model = await startModel({
      reply: () => `**Wind it** twice a day [1]. ${"It keeps good time. ".repeat(40)}`,
      tokensPerSecond: 20,
    });
    forum.onClose(model.close);
    const { OPENAI_BASE_URL, OPENAI_API_KEY = "", DOCENT_MODEL } = process.env;
    const real = OPENAI_BASE_URL && DOCENT_MODEL;
    const environment = real ? { OPENAI_BASE_URL, OPENAI_API_KEY, DOCENT_MODEL } : undefined;
    bot = (await botOf(forum)).username;
    // A small model on a slow machine can ramble for minutes.
    const settings = real ? { models: { outputTokens: 96 } } : {};
    server = await startDocent(forum, { model, bot, environment, settings });
    ({ topic_id: topicId } = await createTopic(forum, {
      as: "admin",
      title: `How to wind a ${keyword} clock`,
      raw: `A ${keyword} clock must be wound twice a day, with the brass key.`,
    }));
    forum.onClose(() => forum.api("DELETE", `/t/${topicId}.json`));
    themeId = await installTheme(forum, server.url);
    alice = await signIn(forum, "alice");
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    await forum?.close();
  });

  test("a member gets a streamed, cited answer that outlasts a reload", async () => {
    const { page, calls, problems } = await openPage();
    await page.goto(`${forum.url}/categories`);
    await page.waitForSelector(".docent-launcher");
    expect(calls).toEqual(["/api/session/request", "/api/session"]);
    expect(await page.evaluate("document.cookie")).not.toContain("destination_url");

    await page.click(".docent-launcher");
    await page.keyboard.type(`How do I wind a ${keyword} clock?`);
    await page.keyboard.press("Enter");
    await page.waitForSelector(".docent-exchange .docent-markdown > *, .docent-notice");
    expect(await page.innerHTML(".docent-panel")).toContain("docent-exchange is-streaming");
    await page.reload();
    await page.waitForSelector(".docent-exchange.is-done");
    expect(await page.locator(".docent-exchange").count()).toBe(1);

    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run('.docent-quick-chat')")).violations).toEqual([]);

    await page.click(`.docent-sources__link:has-text("${keyword}")`);
    await page.waitForURL(new RegExp(`/${topicId}\\b`));
    expect(await page.isVisible(".docent-panel")).toBe(true);
    expect(problems).toEqual([]);
  });

  test.each(["en", "zh_CN", "ja"])("a page's scripts weigh under 20 kB in %s", async (locale) => {
    await alice.xhr("PUT", "/u/alice.json", { locale });
    onTestFinished(async () => void (await alice.xhr("PUT", "/u/alice.json", { locale: "" })));
    const { page } = await openPage();
    const scripts: Promise<Buffer>[] = [];
    page.on("response", (response) => {
      if (response.url().includes("/theme-javascripts/")) scripts.push(response.body());
    });
    await page.goto(`${forum.url}/categories`);
    await page.waitForSelector(".docent-launcher");
    const bodies = await Promise.all(scripts);
    const weight = bodies.reduce((sum, code) => sum + gzipSync(code).length, 0);
    console.log(`${locale}: ${weight} bytes`);
    expect(bodies.join()).toContain(`"${locale}":{"launcher"`);
    expect(weight).toBeLessThan(20_000);
  });

  test("signing in moves nothing, and an ordinary reply calls nothing", async () => {
    const { topic_id } = await createTopic(forum, { as: "admin" });
    forum.onClose(() => forum.api("DELETE", `/t/${topic_id}.json`));
    const { page, calls } = await openPage();
    const signingIn = new Promise<Route>((resolve) => void page.route(/api\/session\?/, resolve));
    await page.goto(`${forum.url}/t/${topic_id}`);
    await page.waitForSelector("#topic-footer-buttons .create");
    await page.evaluate(`globalThis.shifts = [];
      new PerformanceObserver((list) => shifts.push(...list.getEntries().flatMap(({ sources }) =>
        sources.map(({ node }) => node?.className)))).observe({ type: "layout-shift" })`);
    await (await signingIn).continue();
    await page.waitForSelector("#post_1 .docent-ask-about-post");
    await page.evaluate(
      "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 200)))",
    );
    expect(await page.evaluate("shifts")).toEqual([]);

    await page.click("#topic-footer-buttons .create");
    await page.fill(".d-editor-input", `Thank you, that was useful. ${unique()}`);
    await page.click(".save-or-cancel .create");
    await page.waitForSelector("#post_2 .edit");
    expect(calls).toEqual(["/api/session/request", "/api/session"]);
  });

  test("a post's button, scripts and the preferences page reach it", async () => {
    const { page, problems } = await openPage();
    await page.goto(`${forum.url}/t/${topicId}`);
    await page.click("#post_1 .docent-ask-about-post");
    await page.evaluate(`Discourse.lookup("service:docent").open({ question: "Which key?" })`);
    const asked = page.waitForRequest(/api\/exchanges/);
    await page.click(".docent-composer__send");
    expect((await asked).postDataJSON()).toMatchObject({
      text: "Which key?",
      topicId,
      postNumber: 1,
    });
    await page.click(".docent-panel__close");

    await page.goto(`${forum.url}/u/alice/preferences/interface`);
    await page.check("[name=docent-hide-button]");
    await page.waitForSelector(".docent-launcher", { state: "detached" });
    await page.check("[name=docent-opt-out]");
    await page.waitForSelector(".docent-preferences__status:has-text('Saved.')");
    expect(problems).toEqual([]);
  });

  test("an answer in a topic streams under the last post, and gives way to its post", async () => {
    const { page, problems } = await openPage();
    await page.goto(`${forum.url}/t/${topicId}`);
    await page.click("#topic-footer-buttons .create");
    await page.fill(".d-editor-input", `@${bot} how often do I wind a ${keyword} clock?`);
    await page.click(".save-or-cancel .create");
    await page.waitForSelector(".docent-live-answer .docent-markdown > *");
    await page.waitForSelector(`#post_3 [data-user-card=${bot}]`);
    expect(await page.locator(".docent-live-answer").count()).toBe(0);
    expect(problems).toEqual([]);
  });

  test("a visitor's page never calls the server", async () => {
    const { page, calls, problems } = await openPage(null);
    await page.goto(`${forum.url}/t/${topicId}?preview_theme_id=${themeId}`);
    await page.waitForSelector(".docent-quick-chat", { state: "attached" });
    await page.waitForSelector("#post_1");
    expect(calls).toEqual([]);
    expect(problems).toEqual([]);
  });

  test("with the server down, the forum is as it was", async () => {
    await server.stop();
    const { page, problems } = await openPage();
    const failed = page.waitForEvent("requestfailed", (request) =>
      request.url().startsWith(server.url),
    );
    await page.goto(`${forum.url}/t/${topicId}`);
    await failed;
    await page.click("#post_1 .reply");
    await page.waitForSelector("#reply-control.open");
    expect(await page.locator("[class*=docent-]:visible").count()).toBe(0);
    expect(problems.filter((problem) => !problem.includes(server.url))).toEqual([]);
  });
});
