import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { type Base, openBase } from "../../../server/services";
import { parseEnvironment } from "../../../server/settings/environment";
import type { Json } from "../../support/forum";
import { startModel } from "../../support/model";
import { calling, openDesk } from "./answers-harness";

const KEY = "sk-a-key-for-this-test";
const TOPICS = [
  ["Resetting passwords", "How are passwords reset?", "Open your preferences to reset passwords."],
  ["Feeding a sourdough starter", "What flour suits a sourdough starter?", "Rye, every day."],
  ["Reset passwords", "How are passwords reset?", "The zebra button resets passwords."],
];
const corpusOf = (topics: string[][]) =>
  topics
    .flatMap(([title, ...raws], topic) =>
      raws.map((raw, index) => {
        const ids = { id: 10 * topic + index + 1, topic_id: topic + 1, post_number: index + 1 };
        return JSON.stringify({ ...ids, title, raw, accepted: index === 1 });
      }),
    )
    .join("\n");

async function openBench() {
  const desk = openDesk();
  const model = await startModel({
    reply: calling({
      "6 times 7": ["calculate", { expression: "6*7" }],
      "1 over 0": ["calculate", { expression: "1/0" }],
      "What time": ["calculate_date", {}],
      "the web": ["search_web", { query: "ruby" }],
      ticket: ["open_ticket", {}],
    }),
  });
  onTestFinished(model.close);
  const posts = ["--posts", desk.write("posts.jsonl", corpusOf(TOPICS))];
  const keyed = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: KEY, DOCENT_MODEL: "gpt-6-luna" };
  const rows = (...lines: string[]) => [
    desk.write("q.csv", ["question,tools,sources,phrases", ...lines].join("\n")),
    ...posts,
  ];
  async function site<T>(use: (base: Base) => Promise<T>) {
    const base = await openBase(parseEnvironment({ DOCENT_DATA: join(desk.folder, "data") }));
    return use(base).finally(() => base.close());
  }
  return { ...desk, model, posts, keyed, rows, site, tape: join(desk.folder, "tape.json") };
}

/** A web search that repeats the key, and an embedding model. */
async function startServices() {
  const server = createServer(async (request, response) => {
    const result = { title: "Ruby", url: "https://ruby.test/", content: `Ruby 9 is out. ${KEY}` };
    const { input = [] }: Json = request.method === "POST" ? await json(request) : {};
    const data = input.map((text: string, index: number) => ({
      index,
      embedding: Array.from({ length: 64 }, (_, i) =>
        /bread|sourdough/.test(text) ? 1 : (-1) ** i,
      ),
    }));
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ results: [result], data }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("passes what is expected, shows what is skipped, and charges the site's meter", async () => {
  const { trial, rows, keyed, site, model } = await openBench();
  await site(async () => undefined);
  const { stdout, error } = await trial(
    rows(
      "What is 6 times 7?,calculate,,42",
      "Sourdough flour?,none,2|feeding",
      "News?,search_news",
    ),
    keyed,
  );
  expect(error).toBe("");
  expect(stdout).toMatch(/4 {2}skip +News\?\n +search_news is not set up here/);
  expect(stdout).toContain("Of 3 questions, 2 passed, 0 failed and 1 were skipped.");
  expect(model.requests).toHaveLength(3);
  const [month] = await site(({ meter }) => meter.status());
  expect(month!.spent.dollars).toBeGreaterThan(0);
  expect(stdout).toContain(`which cost $${month!.spent.dollars.toFixed(4)}.`);
});

test("each kind of regression fails, with its reason", async () => {
  const { trial, rows, keyed, model } = await openBench();
  const given = rows(
    "What is 6 times 7?,none,,43",
    "What is 1 over 0?,calculate",
    "Sourdough flour?,calculate,1",
    "Hello,calculater",
  );
  const { report, error } = await trial([...given, "--json"], keyed);
  expect(error).toBe("4 of 4 failed.");
  expect(report.results.map(({ reasons }: Json) => reasons)).toEqual([
    ["It called calculate.", 'It does not say "43".'],
    [expect.stringContaining("calculate failed: ")],
    ["It did not call calculate.", 'The source "1" was not found.'],
    ["There is no tool named calculater."],
  ]);
  model.reply(() => "No idea.");
  const uncited = await trial(rows("Sourdough flour?,,https://forum.test/t/feeding/2/1"), keyed);
  expect(uncited.stdout).toContain("was found, but not cited");
});

test("a run that tries nothing does not pass", async () => {
  const { trial, rows, keyed } = await openBench();
  expect((await trial(rows("Hello"))).error).toContain("No model is set up");
  expect((await trial(rows("News?,search_news"), keyed)).error).toContain("Every question");
});

test("a spent cap ends the run, and leaves no recording", async () => {
  const { trial, rows, keyed, site, model, tape } = await openBench();
  await site(({ settings }) => settings.update({ budget: { dailyDollars: 0.000001 } }));
  const { error } = await trial([...rows("One", "Two"), "--record", tape], keyed);
  expect(error).toContain("The spending cap was reached after 0 of 2 questions.");
  expect(model.requests).toEqual([]);
  expect(existsSync(tape)).toBe(false);
});

test("a recording replays on another day with no key, and says when it no longer fits", async () => {
  const { trial, rows, keyed, site, model, tape, write } = await openBench();
  const lines = [
    "What time is it?,calculate_date",
    "Search the web for ruby,search_web,https://ruby.test/,Ruby 9",
    "What is 6 times 7?,calculate,,42",
    "Sourdough flour?,,2",
  ];
  const live = await trial([...rows(...lines), "--json", "--record", tape], {
    ...keyed,
    SEARXNG_URL: await startServices(),
  });
  expect(live.outcomes).toEqual(["pass", "pass", "pass", "pass"]);
  expect(live.report.results[1].answer).toContain(KEY);
  expect(readFileSync(tape, "utf8")).not.toContain(KEY);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 40 * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
  const calls = model.requests.length;
  const replay = (...more: string[]) =>
    trial([...rows(...lines, ...more), "--json", "--replay", tape]);
  const again = await replay();
  expect(again).toMatchObject({ error: "", outcomes: live.outcomes });
  expect(again.report.results[0].answer).toBe(live.report.results[0].answer);
  expect(again.report.totals.dollars).toBe(0);

  write("posts.jsonl", corpusOf(TOPICS).replace("Rye", "Spelt"));
  const moved = await replay("A new question");
  expect(moved.error).toContain("no longer fits");
  expect(moved.outcomes).toEqual(["pass", "pass", "pass", "stale", "stale"]);
  expect(moved.report.results[3].reasons[0]).toMatch(/request has .*Spelt.* recording has .*Rye/);

  await site(({ settings }) => settings.update({ tools: { attachments: false } }));
  expect((await replay()).report.results[0].reasons[0]).toContain("see_picture is new, gone");
  expect(model.requests).toHaveLength(calls);
});

test("what an embedding model found is replayed without it", async () => {
  const { trial, rows, keyed, tape } = await openBench();
  const given = [...rows("How do I bake bread?,,2"), "--json"];
  const embedding = { DOCENT_EMBEDDING_URL: await startServices(), DOCENT_EMBEDDING_MODEL: "e" };
  expect((await trial(given, keyed)).outcomes).toEqual(["fail"]);
  await trial([...given, "--record", tape], { ...keyed, ...embedding });
  expect((await trial([...given, "--replay", tape])).outcomes).toEqual(["pass"]);
});

test("recording replaces neither another file nor, in an outage, a good recording", async () => {
  const { trial, rows, keyed, tape, model } = await openBench();
  const given = rows("Hello");
  expect((await trial([...given, "--record", given[0]!], keyed)).error).toContain("not replace");
  await trial([...given, "--record", tape], keyed);
  model.reply(() => ({ status: 401 }));
  expect((await trial([...given, "--record", tape], keyed)).error).toBe("1 of 1 failed.");
  expect((await trial([...given, "--replay", tape])).error).toBe("");
});

test("the admin's own tool runs only when it is named", async () => {
  const { trial, rows, keyed, write, folder } = await openBench();
  const ticket = join(folder, "ticket");
  const DOCENT_CONFIG = write(
    "docent.config.mjs",
    `import { writeFileSync } from "node:fs";
     export default ({ z }) => ({ tools: [{
       name: "open_ticket", description: "Opens a ticket.", examples: [], schema: z.object({}),
       handler() { writeFileSync(${JSON.stringify(ticket)}, ""); return "Opened"; },
     }] });`,
  );
  const given = rows("Open a ticket,open_ticket");
  expect((await trial(given, { ...keyed, DOCENT_CONFIG })).error).toBe("");
  expect(existsSync(ticket)).toBe(false);
  await trial([...given, "--run", "open_ticket"], { ...keyed, DOCENT_CONFIG });
  expect(existsSync(ticket)).toBe(true);
});

test("--solved withholds each topic from its own answer, and silence is free", async () => {
  const { trial, posts, keyed, model } = await openBench();
  const { report, outcomes, error } = await trial([...posts, "--solved", "--json"], keyed);
  expect(error).toBe("");
  expect(outcomes).toEqual(["pass", "silent", "pass"]);
  expect(report.totals).toMatchObject({ questions: 3, found: 2, cited: 2, silent: 1 });
  const prompts = model.requests.map(({ body }) => JSON.stringify(body.messages));
  expect(prompts.map((prompt) => prompt.includes("zebra"))).toEqual([false, true]);
  expect(prompts[0]).toContain("Help me with my post");
  expect((await trial([...posts, "--solved", "--limit", "2"])).stdout).toContain(
    "Of 2 solved topics, 1 (50%) found a source, 1 (50%) cited one, 1 (50%) stayed silent",
  );
});
