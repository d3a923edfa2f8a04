import axe from "axe-core";
import { readFile } from "node:fs/promises";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../server/package-root";
import { collectProblems, launchChromium, PHONE } from "../support/browser";
import { createTopic, live } from "../support/forum";
import { openStage, rareWord, type Stage } from "../support/scene";
import { installTheme, themedContext } from "../support/theme";

const ANSWER = "**Wind it** twice a day [1].";

// Only a real Discourse can compile a theme.
describe.runIf(live)("in the theme component", () => {
  const keyword = rareWord();
  let stage: Stage;
  let browser: Browser;
  let themeId: number;
  let topicId: number;

  async function visit(path: string, username = "alice", options: BrowserContextOptions = {}) {
    const session = await stage.sessionOf(username);
    const context = await themedContext(browser, { ...stage, session, themeId }, options);
    // Discourse leaves a rejection unhandled when it may not show a desktop notification.
    await context.grantPermissions(["notifications"]);
    const page = await context.newPage();
    const problems = collectProblems(page);
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    await page.goto(stage.forum.url + path);
    return page;
  }

  async function ask(page: Page) {
    await page.fill(".docent-composer__input", `How do I wind a ${keyword} clock?`);
    await page.click(".docent-composer__send");
    await page.waitForSelector(".docent-exchange:not(.is-streaming), .docent-notice");
    expect(await page.locator(".docent-notice").allTextContents()).toEqual([]);
  }

  async function expectAccessible(page: Page, selector = ".docent-quick-chat") {
    await page.evaluate(axe.source);
    expect((await page.evaluate(`axe.run("${selector}")`)).violations).toEqual([]);
  }

  async function openButtonOn(opens: "chat" | "pm") {
    const { settings } = stage.server.docent;
    await settings.update({ panel: { opens } });
    onTestFinished(() => settings.update({ panel: { opens: "panel" } }));
  }

  beforeAll(async () => {
    stage = await openStage({ settings: { replies: { handOver: { groups: ["moderators"] } } } });
    stage.model.reply(() => ANSWER);
    ({ topic_id: topicId } = await createTopic(stage.forum, {
      as: "admin",
      title: `How to wind a ${keyword} clock`,
      raw: `A ${keyword} clock must be wound twice a day, with the brass key.`,
    }));
    stage.forum.onClose(() => stage.forum.api("DELETE", `/t/${topicId}.json`));
    themeId = await installTheme(stage.forum, stage.server.url);
    browser = await launchChromium();
    await stage.awaitIndexed(keyword);
  });

  afterAll(async () => {
    await browser?.close();
    await stage?.forum.close();
  });

  test("a member pastes a picture, rates the answer and asks for a person", async () => {
    const page = await visit("/categories");
    await page.click(".docent-launcher");
    await page.waitForSelector(".docent-panel[aria-modal]");
    const picture = await readFile(packagePath("server", "setup", "avatar.png"));
    await page.locator(".docent-composer__input").evaluate(
      (input, bytes) => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(
          new File([new Uint8Array(bytes)], "dial.png", { type: "image/png" }),
        );
        input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      },
      [...picture],
    );
    await page.waitForSelector(".docent-pictures img");
    const replies = [{ toolCalls: [{ name: "see_picture", arguments: {} }] }];
    stage.model.reply(() => replies.pop() ?? ANSWER);
    await ask(page);
    expect(JSON.stringify(stage.model.requests)).toContain("data:image/png;base64,");

    await page.getByRole("button", { name: "Helpful", exact: true }).click();
    await page.waitForSelector(".docent-exchange__thumb[aria-pressed=true]");
    const rated = stage.server.docent.store.db.selectFrom("answers").select("rating");
    expect(await rated.execute()).toEqual([{ rating: 1 }]);

    await page.click(".docent-exchange__hand-over");
    await expectAccessible(page);
    await page.click(".docent-confirm__accept");
    await page.waitForSelector("#post_1 .cooked:has-text('has asked for a person')");
  });

  test("on a phone a tap previews a citation, and the panel steps aside for its post", async () => {
    const page = await visit("/categories", "alice", PHONE);
    await page.tap(".docent-launcher");
    await ask(page);
    await page.tap("a.docent-citation");
    await expectAccessible(page);
    await page.tap(".docent-preview__open");
    await page.waitForSelector(`#post_1 .cooked:has-text("${keyword}")`);
    await expectAccessible(page);
    const bar = await page.locator(".docent-panel__way-back").boundingBox();
    await page.evaluate(() => scrollTo(0, 100_000));
    const footer = await page.locator(".powered-by-discourse").boundingBox();
    expect(footer.y + footer.height).toBeLessThanOrEqual(bar.y);
    await page.getByRole("button", { name: "Back to the conversation" }).tap();
    await page.waitForSelector(".docent-exchange.is-done");
  });

  test("the button can open a personal message, where the answer streams", async () => {
    await openButtonOn("pm");
    const page = await visit("/categories");
    await page.click(".docent-launcher");
    await page.waitForSelector("#post_1 .cooked:has-text('Hello!')");
    await page.click("#topic-footer-buttons .create");
    await page.fill(".d-editor-input", `How do I wind a ${keyword} clock?`);
    const watched = page.waitForRequest(/\/live\?/);
    const announced = page.waitForResponse(/\/sent-questions/);
    await page.click(".save-or-cancel .create");
    await watched;
    expect((await announced).status()).toBe(204);
    await page.waitForSelector("#post_3 .cooked:has-text('twice a day')");
  });

  test.each([
    ["the bot", "", 1],
    ["the bot and a member", ",bob", 0],
  ])("a new PM to %s is announced only if it is for the bot alone", async (_, others, count) => {
    const body = `How do I wind a ${keyword} clock, ${rareWord()}?`;
    const query = { username: stage.bot.username + others, title: `On ${rareWord()} clocks`, body };
    // Staff are spared the forum's pause between posts.
    const page = await visit(`/new-message?${new URLSearchParams(query)}`, "admin");
    const announced = [];
    page.on("request", (request) => {
      if (request.url().includes("/sent-questions")) announced.push(request.postDataJSON().text);
    });
    await page.waitForSelector(".docent-launcher", { state: "attached" });
    await page.click(".save-or-cancel .create");
    await page.waitForSelector(`#post_1 .cooked:has-text("${keyword}")`);
    expect(announced).toEqual(Array(count).fill(body));
  });

  test("the button can open chat", async () => {
    await openButtonOn("chat");
    const page = await visit("/categories");
    await page.click(".docent-launcher");
    await page.fill(".chat-composer__input", `How do I wind a ${keyword} clock?`);
    await page.keyboard.press("Enter");
    await page.waitForSelector(`.chat-message-text:has-text("wind a ${keyword} clock") a`);
  });

  test("an admin rewords a refusal on the component's page", async () => {
    const { theme } = await stage.forum.ok("GET", `/admin/themes/${themeId}.json`);
    const page = await visit(`/admin/customize/themes/${theme.child_themes[0].id}`, "admin");
    await page.getByLabel("problems.not_found").fill("It is gone.");
    await page.click(".docent-server-texts .--primary:visible");
    await page.waitForSelector(".docent-server-texts [role=status]:has-text('Saved.')");
    await expectAccessible(page, ".docent-server-texts");
    const { body } = await (await stage.panelOf("alice")).call("GET", "/nothing");
    expect(body.error.message).toBe("It is gone.");
  });
});
