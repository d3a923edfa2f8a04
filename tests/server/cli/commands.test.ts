import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createTopic } from "../../support/forum";
import { startModel } from "../../support/model";
import { openStage } from "../../support/scene";

const folder = mkdtempSync(join(tmpdir(), "docent-cli-"));
const main = resolve("bin/docent.mjs");
afterAll(() => rmSync(folder, { recursive: true }));

function docent(args: string[], variables: object = {}) {
  const options = { cwd: folder, env: { PATH: process.env.PATH, ...variables } };
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((done) =>
    execFile(process.execPath, [main, ...args], options, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const post = (id: number, title: string, raw: string) =>
  JSON.stringify({
    id,
    topic_id: id,
    post_number: 1,
    title,
    raw,
    source_url: `https://forum.test/t/${id}`,
  });
writeFileSync(
  join(folder, "posts.jsonl"),
  [
    post(1, "Resetting passwords", "Open your preferences to reset a password.\u001b[2J"),
    post(2, "如何重置用户密码", "在偏好设置中可以重置密码。"),
    post(3, "パスワードの再設定", "設定画面からパスワードを再設定できます。"),
  ].join("\n"),
);

test.each([
  ["How do I reset my passwords?", 1],
  ["密码", 2],
  ["パスワードを再設定するには？", 3],
])("ask --posts with no model quotes passages for %j", async (question, topic) => {
  const { code, stdout } = await docent(["ask", "--posts", "posts.jsonl", question]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^No AI model is set up/);
  expect(stdout).toContain(`\n    https://forum.test/t/${topic}\n`);
  expect(stdout).not.toContain("\u001b");
});

test("ask streams a model's answer, and fails with the reason when the model does", async () => {
  const model = await startModel({ reply: () => "In your preferences [1]." });
  const ask = () =>
    docent(["ask", "--posts", "posts.jsonl", "reset password"], {
      OPENAI_BASE_URL: model.url,
      DOCENT_MODEL: "m",
    });
  expect((await ask()).stdout).toMatch(
    /^In your preferences \[1\]\.\n\nSources\n\[1\] Resetting passwords/,
  );
  model.reply(() => ({ status: 401, error: "Incorrect API key" }));
  expect(await ask()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("could not answer"),
  });
  await model.close();
});

test.each([
  [["ask", " "], {}, "Type a question first."],
  [["ask", "Hello"], {}, "Set DISCOURSE_URL, or give --posts FILE."],
  [["ask", "--posts", "missing.jsonl", "Hello"], {}, "missing.jsonl"],
  [["serve"], { DISCOURSE_URL: "forum.test" }, "DISCOURSE_URL: must be an http"],
  [["settings", "set", "budget.dailyDolars", "3"], {}, "dailyDolars"],
  [
    ["settings", "set", "prompts.private", "I am %{name}"],
    {},
    "prompts.private: %{name} is not a placeholder",
  ],
])("%j is refused plainly", async (args, variables, message) => {
  const { code, stderr } = await docent(args, variables);
  expect(code).toBe(1);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("settings are changed, kept when a change is invalid, and reset", async () => {
  const groups = async () =>
    JSON.parse((await docent(["settings", "get", "access.low.groups"])).stdout);
  await docent(["settings", "set", "access.low.groups", "trust_level_1, customers"]);
  expect((await docent(["settings", "set", "access.low.groups", "[7]"])).code).toBe(1);
  expect(await groups()).toEqual(["trust_level_1", "customers"]);
  await docent(["settings", "reset", "access.low.groups"]);
  expect(await groups()).toEqual([]);
});

test("a server killed in mid-reply answers once after a restart, and logs no text or key", async () => {
  const stage = await openStage({ start: false, webhooks: false });
  await stage.server.stop();
  const variables = { ...stage.server.variables, DOCENT_PORT: "0", DOCENT_LOG_LEVEL: "info" };
  let log = "";
  function serve() {
    const child = spawn(process.execPath, [main, "serve"], {
      cwd: folder,
      env: { PATH: process.env.PATH, ...variables },
    });
    child.stderr.on("data", (data) => (log += data));
    return child;
  }
  stage.model.reply(() => ({ then: "stall" }));
  const { topic_id } = await createTopic(stage.forum, { raw: "@docent is my kombucha safe?" });
  const first = serve();
  await stage.until(() => stage.model.requests.length > 0);
  first.kill("SIGKILL");
  await once(first, "exit");

  stage.model.reply(() => "The kombucha is fine.");
  const second = serve();
  await stage.awaitPosts(topic_id);
  second.kill("SIGTERM");
  expect(await once(second, "exit")).toEqual([0, null]);
  expect(await stage.botPosts(topic_id)).toHaveLength(1);
  expect(log).toContain("Answered");
  expect(log).not.toMatch(new RegExp(`kombucha|${variables.DOCENT_BOT_KEY}`));
  expect(JSON.parse((await docent(["trace"], variables)).stdout).answer).toBe(
    "The kombucha is fine.",
  );
  await stage.forum.close();
});
