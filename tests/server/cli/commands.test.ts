import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { createGroup, createTopic } from "../../support/forum";
import { INDEX_LEASE } from "../../../server/knowledge/upkeep";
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

test("a list of names may hold numbers, and a list of categories does", async () => {
  const set = async (name: string) =>
    JSON.parse((await docent(["settings", "set", name, "2027, 5"])).stdout);
  expect(await set("knowledge.boostTags")).toEqual(["2027", "5"]);
  expect(await set("replies.categories")).toEqual([2027, 5]);
});

test("an environment file that starts with a byte order mark is read whole", async () => {
  writeFileSync(join(folder, "marked.env"), "\uFEFFDOCENT_PORT=none\r\n");
  const { stderr } = await docent(["settings"], { DOCENT_ENV_FILE: "marked.env" });
  expect(stderr).toMatch(/^DOCENT_PORT: /);
});

test("help lists every command, and gives a command's options either way", async () => {
  expect((await docent(["--help"])).stdout).toMatch(/setup +install Docent[^]*sandbox/);
  expect((await docent(["help", "setup"])).stdout).toContain("--bot-username");
  expect((await docent(["ask", "--help"])).stdout).toContain("--posts");
});

test("ask does not index beside a server, and says that the index is not ready", async () => {
  const stage = await openStage({ start: false, webhooks: false });
  onTestFinished(() => stage.forum.close());
  const { leases, knowledge } = stage.server.docent;
  await leases.take(INDEX_LEASE);
  const { code, stderr } = await docent(["ask", "Is it ready?"], stage.server.variables);
  expect([code, stderr]).toEqual([0, expect.stringContaining("still indexing the forum")]);
  expect(await knowledge.isEmpty()).toBe(true);
});

test("a document for a group that the forum lacks is refused, and a bad key is told apart", async () => {
  const stage = await openStage({ start: false, webhooks: false });
  onTestFinished(() => stage.forum.close());
  const { name } = await createGroup(stage.forum, { hidden: true });
  writeFileSync(join(folder, "guide.md"), "# Guide\n\nThe key is under the mat.");
  const add = (audience: string, more = {}) =>
    docent(["documents", "add", "guide.md", "--audience", audience], {
      ...stage.server.variables,
      ...more,
    });
  expect((await add("staff,nobodies")).stderr).toBe("The forum has no group named nobodies.\n");
  expect((await add(name, { DOCENT_BOT_KEY: "wrong" })).stderr).toContain("HTTP 403");
  stage.forum.sandbox!.groupNamed("staff")!.name = "personnel";
  await add(`@Personnel,${name}`);
  expect((await docent(["documents", "list"], stage.server.variables)).stdout).toContain(
    `guide.md\tstaff,${name}\t`,
  );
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
