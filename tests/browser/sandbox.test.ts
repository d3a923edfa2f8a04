import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { addTopic, SeededCategory } from "../../sandbox/forum";
import { startSandbox } from "../../sandbox/sandbox";
import { collectProblems, launchChromium, PHONE } from "../support/browser";
import { startModel } from "../support/model";

const QUESTION = "Which key does the sandbox forum take?";
const ANSWER = "It takes the **all-users** key [1].";
const SLOW = { text: `${"word ".repeat(80)}finish`, tokensPerSecond: 20 };

let browser, model, sandbox, page, problems;

beforeAll(async () => {
  [browser, model] = await Promise.all([launchChromium(), startModel()]);
  sandbox = await startSandbox(
    { port: 0 },
    { OPENAI_BASE_URL: model.url, DOCENT_MODEL: "scripted" },
  );
  sandbox.forum.settings.rate_limit_create_post =
    sandbox.forum.settings.rate_limit_create_topic = 0;
});

afterAll(() => Promise.all([browser.close(), sandbox.close().then(() => model.close())]));

beforeEach(async () => {
  model.reply(() => ANSWER);
  page = await browser.newPage();
  problems = collectProblems(page);
  await page.goto(sandbox.url);
});

afterEach(async () => {
  const seen = [...problems];
  await page.close();
  expect(seen).toEqual([]);
});

const button = (name) => page.getByRole("button", { name, exact: true });
const answerText = () => page.locator(".docent-exchange .docent-markdown").last();
const finished = () => page.locator(".docent-exchange.is-done").waitFor();
const lastPrompt = () => JSON.stringify(model.requests.at(-1).body.messages);

async function ask(question) {
  if (!(await page.locator(".docent-panel").isVisible())) await page.click(".docent-launcher");
  await page.fill(".docent-composer__input", question);
  await page.keyboard.press("Enter");
}

async function become(username) {
  await Promise.all([
    page.waitForEvent("load"),
    page.getByLabel("Signed in as").selectOption(username),
  ]);
}

describe("the panel", () => {
  test("gives a cited answer, and stays open when the citation is followed", async () => {
    await ask(QUESTION);
    await finished();
    expect(await answerText().locator("strong").innerText()).toBe("all-users");
    const title = await page.locator(".docent-sources__link").first().innerText();

    await page.click("a.docent-citation");
    expect(title).toContain(await page.locator(".topic h1").innerText());
    expect(await answerText().isVisible()).toBe(true);
  });

  test("streams, and resumes after a reload without asking again", async () => {
    model.reply(() => SLOW);
    const asked = model.requests.length;
    await ask(QUESTION);
    await answerText().getByText("word").waitFor();
    expect(await answerText().innerText()).not.toContain("finish");

    await page.reload();
    await finished();
    expect(await answerText().innerText()).toBe(SLOW.text);
    expect(model.requests.length).toBe(asked + 1);
  });

  test("stops the model and keeps the text, then answers afresh on retry", async () => {
    model.reply(() => ({ text: "Half of an answer ", then: "stall" }));
    await ask(QUESTION);
    await answerText().getByText("Half of an").waitFor();
    await button("Stop answering").click();
    await page.locator(".docent-exchange.is-stopped").getByText("Half of an").waitFor();
    await expect.poll(() => model.requests.at(-1).aborted).toBe(true);

    model.reply(() => "A whole answer.");
    await button("Try again").click();
    await finished();
    expect(await page.locator(".docent-exchange").count()).toBe(1);
    expect(await answerText().innerText()).toBe("A whole answer.");
  });

  test("reopens and deletes earlier conversations", async () => {
    await ask("What is kept when the sandbox stops?");
    await finished();
    await button("New conversation").click();
    await button("Earlier conversations").click();
    const item = page.locator(".docent-history__item", { hasText: "What is kept" });
    await item.locator(".docent-history__open").click();
    await answerText().getByText("all-users").waitFor();

    await button("Earlier conversations").click();
    await item.locator(".docent-history__delete").click();
    await button("Delete").click();
    await page
      .locator(".docent-history__delete[aria-label*='What is kept']")
      .waitFor({ state: "detached" });
  });

  test("uses the staff category for the admin only", async () => {
    await ask("What is the door code for the spring meetup?");
    await finished();
    expect(lastPrompt()).not.toContain("4817");

    await become("admin");
    await ask("What is the door code for the spring meetup?");
    await finished();
    expect(lastPrompt()).toContain("4817");
  });

  test("asks about a post from its menu", async () => {
    const { forum } = sandbox;
    const { topic } = addTopic(forum, {
      title: "A note on gardening",
      raw: "Marigolds keep the whitefly away.",
      user: forum.userNamed("bob"),
      categoryId: SeededCategory.general,
    });
    await page.goto(`${sandbox.url}/t/${topic.id}`);
    await page.click(".docent-ask-about-post");
    await button("Explain this post").click();
    await finished();
    expect(lastPrompt()).toContain("Marigolds");
  });
});

describe("the bot", () => {
  test("streams under a new topic that mentions it, and gives way to its post", async () => {
    model.reply(() => SLOW);
    await page.getByRole("link", { name: "New topic" }).click();
    await page.getByLabel("Title").fill("A question about the sandbox");
    await page.getByLabel("Text").fill(`@docent ${QUESTION}`);
    await button("Send").click();

    await page.locator(".docent-live-answer").getByText("word").waitFor();
    await page.locator(".entry .cooked").getByText("finish").waitFor();
    await page.locator(".docent-live-answer").waitFor({ state: "detached" });
    expect(await page.locator(".entry__byline strong").allInnerTexts()).toEqual([
      "alice",
      "docent",
    ]);
  });

  test("answers a personal message, whose draft survives a refusal", async () => {
    await page.goto(`${sandbox.url}/new-message`);
    await page.getByLabel("Title").fill("Keys");
    await page.getByLabel("Text").fill("hi");
    await button("Send").click();
    await page.getByRole("alert").getByText("too short").waitFor();
    expect(await page.getByLabel("Title").inputValue()).toBe("Keys");
    expect(problems.splice(0)).toEqual([expect.stringContaining("422")]);

    await page.getByLabel("Text").fill(QUESTION);
    await button("Send").click();
    await page.locator(".entry .cooked").getByText("all-users").waitFor();
  });

  test("answers in chat", async () => {
    await page.getByRole("link", { name: "Chat", exact: true }).click();
    await page.getByLabel("Text").fill(`@docent ${QUESTION}`);
    await page.keyboard.press("Enter");
    await page.locator(".entry .cooked").getByText("all-users").waitFor();
    expect(await page.locator(".entry__byline strong").allInnerTexts()).toEqual([
      "alice",
      "docent",
    ]);
  });
});

test("on a phone a citation previews on a tap, and the panel steps aside for its page", async () => {
  await page.close();
  page = await browser.newPage(PHONE);
  problems = collectProblems(page);
  await page.goto(sandbox.url);
  await page.tap(".docent-launcher");
  await page.fill(".docent-composer__input", QUESTION);
  await page.tap(".docent-composer__send");
  await finished();

  await page.tap("a.docent-citation");
  await page.tap(".docent-panel__caution");
  expect(await page.locator(".docent-preview").count()).toBe(0);
  await page.tap("a.docent-citation");
  expect(page.url()).not.toContain("/t/");
  await page.tap(".docent-preview__open");
  await page.waitForURL(/\/t\//);
  await page.waitForSelector(".docent-panel[aria-modal=false] .docent-panel__way-back :focus");
  expect(await answerText().isVisible()).toBe(false);

  await button("Back to the conversation").tap();
  await page.waitForSelector(".docent-panel[aria-modal=true]:focus");
  expect(await answerText().isVisible()).toBe(true);
});
