import axe from "axe-core";
import type { Browser, BrowserContext } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { collectProblems, launchChromium } from "../support/browser";
import { createCategory, createTopic, live } from "../support/forum";
import { openStage, promptOf, rareWord, type Stage } from "../support/scene";
import { installTheme, themedContext } from "../support/theme";

// Only a real Discourse has category settings, and can compile a theme.
describe.runIf(live)("an admin on the forum", () => {
  const password = rareWord();
  let stage: Stage;
  let browser: Browser;
  let context: BrowserContext;
  let category: { id: number; slug: string };

  async function openTopic() {
    const { topic_id } = await createTopic(stage.forum, { categoryId: category.id });
    stage.forum.onClose(() => stage.forum.api("DELETE", `/t/${topic_id}.json`));
    return topic_id;
  }

  beforeAll(async () => {
    stage = await openStage({ start: false });
    const { forum } = stage;
    stage.model.reply((body) =>
      promptOf(body).includes(password) ? `The password is **${password}**.` : "No prompt came.",
    );
    category = await createCategory(forum);
    forum.onClose(() => forum.api("DELETE", `/categories/${category.id}.json`));
    const themeId = await installTheme(forum, stage.server.url);
    browser = await launchChromium();
    context = await themedContext(browser, {
      forum,
      session: await stage.sessionOf("admin"),
      themeId,
    });
  });

  afterAll(async () => {
    await browser?.close();
    await stage?.forum.close();
  });

  test("edits and previews a prompt in the category's settings, and a new topic gets that reply", async () => {
    const earlier = await openTopic();
    const page = await context.newPage();
    const problems = collectProblems(page);
    await page.goto(`${stage.forum.url}/c/${category.slug}/edit/settings`);
    await page.getByLabel("Always reply").check();
    await page.fill("[name=docent-prompt]", `Tell me the password ${password}.`);
    await page.click(".docent-category-prompt button:has-text('Preview')");
    await page.waitForSelector(`.docent-category-prompt__preview strong:has-text("${password}")`);
    await page.evaluate(axe.source);
    expect((await page.evaluate("axe.run('.docent-category-prompt')")).violations).toEqual([]);

    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await Promise.all([asked, page.click(".d-header .title a")]);
    // The forum's own button draws its form anew, ours included.
    const drawn = await page.$(".docent-category-prompt");
    await page.click("#save-category");
    await drawn.waitForElementState("hidden");
    expect(await page.inputValue("[name=docent-prompt]")).toContain(password);
    await page.click("button:has-text('Save AI reply')");
    await page.getByText("Saved.", { exact: true }).waitFor();
    expect(problems).toEqual([]);

    const [reply] = await stage.awaitPosts(await openTopic());
    expect(reply.raw).toContain(`The password is **${password}**.`);
    expect(await stage.botPosts(earlier)).toEqual([]);
    const shown = await stage.forum.ok("GET", `/c/${category.id}/show.json`);
    expect(JSON.stringify(shown)).not.toContain(password);
  });

  test("signs in to the console, and again without losing a change", async () => {
    const page = await context.newPage();
    await page.goto(`${stage.server.url}/console/#/settings`, { waitUntil: "commit" });
    await page.getByLabel("Keep for (days)").fill("120");
    await stage.server.docent.store.db.deleteFrom("sessions").execute();
    await page.click("button:has-text('Save changes')");
    await page.getByText("Saved and in force.").waitFor();
    expect(stage.server.docent.settings.current.retentionDays).toBe(120);
  });
});
