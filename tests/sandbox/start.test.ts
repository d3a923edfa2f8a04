import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { addTopic, SeededCategory, startSandboxForum } from "../../sandbox/forum";
import { listen } from "../../sandbox/listen";
import { startSandbox } from "../../sandbox/sandbox";

async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

const start = (options, variables = {}) =>
  started(startSandbox({ port: 0, ...options }, variables));

test("one port serves the forum and Docent, and the data goes when it closes", async () => {
  const sandbox = await start(
    {},
    { DOCENT_DATA: "elsewhere", DISCOURSE_URL: "http://127.0.0.1:1" },
  );
  const json = async (path) => (await fetch(sandbox.url + path)).json();
  expect(await json("/docent/health")).toMatchObject({ name: "docent" });
  expect((await json("/posts.json")).latest_posts.length).toBeGreaterThan(3);

  const { DISCOURSE_URL, DOCENT_DATA } = sandbox.docent.environment;
  expect(DISCOURSE_URL).toBe(sandbox.url);
  expect(DOCENT_DATA).toContain("docent-sandbox-");
  await sandbox.close();
  expect(existsSync(DOCENT_DATA)).toBe(false);
});

test("a request under another host's name is refused", async () => {
  const { url } = await start({});
  const response = await new Promise((resolve) =>
    get(`${url}/posts.json`, { headers: { Host: "example.com" } }, resolve),
  );
  expect(response.resume().statusCode).toBe(403);
});

test("another forum is read without a key, from the address of any of its pages", async () => {
  const remote = await started(startSandboxForum());
  addTopic(remote.forum, {
    title: "A note on gardening",
    raw: "Marigolds keep the whitefly away.",
    user: remote.forum.userNamed("bob"),
    categoryId: SeededCategory.general,
  });
  const sandbox = await start({ forum: `${remote.url}/t/a-note-on-gardening/1` });
  expect(sandbox.remoteForum).toBe(remote.url);
  await expect.poll(() => sandbox.docent.knowledge.isEmpty(), { timeout: 20_000 }).toBe(false);
  expect(remote.forum.calls.filter(({ keyed, method }) => keyed || method !== "GET")).toEqual([]);
});

test("a forum that is closed, gone or not a Discourse is named as such", async () => {
  const closed = await started(startSandboxForum({ settings: { login_required: true } }));
  await expect(start({ forum: closed.url })).rejects.toThrow("is for members only");

  const blog = await started(listen(0, () => new Response("<h1>A blog</h1>")));
  await expect(start({ forum: blog.url })).rejects.toThrow("does not answer as a Discourse does");
  await blog.close();
  await expect(start({ forum: blog.url })).rejects.toThrow("Cannot reach");
  await expect(start({ forum: "not an address" })).rejects.toThrow("is not a web address");
});

test("a busy port and a bad file are named", async () => {
  const { url } = await started(listen(0, () => new Response()));
  await expect(start({ port: Number(new URL(url).port) })).rejects.toThrow(/is in use.*--port/);
  await expect(start({ posts: "no-such-file.jsonl" })).rejects.toThrow("no-such-file.jsonl");
  await expect(start({ posts: "package.json" })).rejects.toThrow(/package\.json.*line 1/);
});

test("the command prints its address, serves the pages there and ends on an interrupt", async () => {
  const child = spawn(process.execPath, ["dist/node/main.mjs", "sandbox", "--port", "0"], {
    env: { PATH: process.env.PATH },
  });
  onTestFinished(() => void child.kill());
  const [output] = await once(child.stdout, "data");
  expect(String(output)).toContain("No model is set");
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(output);
  expect(await (await fetch(`${url}/t/1`)).text()).toContain("<title>Docent sandbox</title>");

  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});
