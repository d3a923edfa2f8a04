import { describe, expect, onTestFinished, test } from "vitest";
import { listen } from "../../../sandbox/listen";
import { startModel } from "../../support/model";
import { openSandbox } from "./sandbox";

type Sandbox = Awaited<ReturnType<typeof openSandbox>>;

async function installed() {
  const sandbox = await openSandbox();
  await sandbox.host.setup();
  await sandbox.host.serve();
  return sandbox;
}

const save = (variables: Record<string, string | undefined>) => (it: Sandbox) =>
  it.host.installation().save(variables);
const site = (settings: object) => (it: Sandbox) => Object.assign(it.state.settings, settings);

const FAULTS: [string[], (it: Sandbox) => unknown][] = [
  [["server_is_other"], ({ host }) => host.stop()],
  [["bot_refused"], ({ state }) => state.apiKeys.delete(2)],
  [["not_set"], save({ DOCENT_BOT_KEY: undefined })],
  [["bot_is_staff"], ({ bot }) => (bot().moderator = true)],
  [["bot_trust_level"], ({ bot }) => (bot().trustLevel = 1)],
  [["key_refused"], save({ DOCENT_READER_KEY: "not a key" })],
  [["key_wide"], ({ state }) => (state.apiKeys.get(3)!.scopes = [])],
  [["key_lacks", "no_badge"], ({ host }) => host.configure({ replies: { badge: "New" } })],
  [["not_set"], ({ host }) => host.configure({ tools: { userFields: true } })],
  [["cannot_whisper"], ({ host }) => host.configure({ replies: { whispers: true } })],
  [["cannot_chat"], site({ chat_allowed_groups: "3" })],
  [[], site({ chat_enabled: false })],
  [["server_outdated"], save({ DOCENT_WEBHOOK_SECRET: "another secret altogether" })],
  [["server_outdated"], save({ DOCENT_CONNECT_SECRET: "another secret altogether" })],
  [["sign_in_off"], site({ enable_discourse_connect_provider: false })],
  [["sign_in_no_secret"], site({ discourse_connect_provider_secrets: "localhost|other" })],
  [["theme_absent"], ({ component }) => (component().enabled = false)],
  [["theme_elsewhere"], ({ component }) => (component().values = { server_url: "https://x.test" })],
];

test.each(FAULTS)("fault %# is found as %j", async (codes, cause) => {
  const sandbox = await installed();
  await cause(sandbox);
  expect(await sandbox.host.problems()).toEqual(codes);
});

test("a webhook with the wrong secret is found, even after one that arrived", async () => {
  const { host, state } = await installed();
  expect(await host.problems()).toEqual([]);
  state.webhooks.get(1)!.secret = "another secret altogether";
  expect(await host.problems(300)).toEqual(["webhook_lost"]);
});

test("an automatic group is found by its English name on a translated forum", async () => {
  const { host, state } = await installed();
  state.groupNamed("moderators")!.name = "版主";
  await host.configure({ replies: { handOver: { groups: ["moderators"] } } });
  expect(await host.problems()).toEqual([]);
  await host.configure({ replies: { handOver: { groups: ["moderaters", "staff"] } } });
  expect(await host.problems()).toEqual(["no_group", "cannot_message"]);
});

test("a forum that is down is one failure, in the admin's language", async () => {
  const { host, state } = await installed();
  state.controls.beforeRequest = () => new Response(null, { status: 503 });
  const findings = await host.doctor({ locale: "zh_CN" });
  expect(findings.filter(({ status }) => status === "failed")).toMatchObject([
    { check: "forum", title: "论坛", fix: expect.stringContaining("DISCOURSE_URL") },
  ]);
  expect(findings.filter(({ status }) => status === "skipped")).toHaveLength(6);
});

describe("models", () => {
  const KEY = "sk-a-key-that-the-provider-echoes";

  async function withModel() {
    const sandbox = await installed();
    const model = await startModel();
    onTestFinished(() => model.close());
    save({ OPENAI_BASE_URL: model.url, OPENAI_API_KEY: KEY, DOCENT_MODEL: "first" })(sandbox);
    return { ...sandbox, model };
  }

  test("a refused key is named, and not repeated", async () => {
    const { host, model } = await withModel();
    model.reply(() => ({ status: 401, error: `Incorrect API key: ${KEY}` }));
    const finding = (await host.doctor()).find(({ check }) => check === "model");
    expect(finding).toMatchObject({ code: "model_bad_key" });
    expect(finding?.message).toContain("Incorrect API key: [secret]");
  });

  test("a working fallback does not hide a broken model", async () => {
    const { host, model } = await withModel();
    await host.configure({ models: { fallback: { model: "second" } } });
    model.reply((body) =>
      body.model === "first" ? { status: 404, error: "No such model" } : "OK",
    );
    const findings = (await host.doctor()).filter(({ check }) => check === "model");
    expect(findings.map(({ code }) => code)).toEqual(["model_failed", "answers"]);
  });

  test("the call counts against the cap", async () => {
    const { host, model } = await withModel();
    await host.configure({ budget: { dailyTokens: 0 } });
    expect([await host.problems(), model.requests]).toEqual([["budget"], []]);
  });

  test("embeddings are asked for a vector", async () => {
    const sandbox = await installed();
    let data: object[] = [{ index: 0, embedding: [0.6, 0.8] }];
    const service = await listen(0, () => Response.json({ data }));
    onTestFinished(() => service.close());
    save({ DOCENT_EMBEDDING_URL: service.url })(sandbox);
    expect(await sandbox.host.problems()).toEqual(["half_configured"]);
    save({ DOCENT_EMBEDDING_MODEL: "small" })(sandbox);
    expect(await sandbox.host.problems()).toEqual([]);
    data = [];
    expect(await sandbox.host.problems()).toEqual(["embeddings_failed"]);
  });
});
