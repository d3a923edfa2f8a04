import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { readRecord } from "../../../server/answers/journal";
import { estimateTokens } from "../../../server/models/tokens";
import { defineTool } from "../../../server/tools/tool";
import type { DocentOptions } from "../../support/docent";
import { createPost, createPrivateMessage, createTopic, type Json } from "../../support/forum";
import type { Script } from "../../support/model";
import { openStage, promptOf, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(() => stage.forum.close());

async function open(options: DocentOptions = {}) {
  stage = await openStage({ start: false, ...options });
  await createTopic(stage.forum, {
    title: "Brewing kombucha at home",
    raw: "Kombucha needs two weeks.",
  });
  await stage.server.docent.knowledge.catchUp();
  return stage.panelOf("alice");
}

const tool = (name: string, handler: () => string | Promise<string>, timeoutMs?: number) =>
  defineTool({
    name,
    description: name,
    examples: [],
    schema: z.object({}),
    trusted: true,
    timeoutMs,
    handler,
  });

/** Makes the calls, then answers. */
function callThenAnswer(toolCalls: Script["toolCalls"]) {
  stage.model.reply(({ messages }) => (messages.at(-1)?.role === "tool" ? "Done." : { toolCalls }));
  return () => stage.model.requests.at(-1)!.body.messages.filter(({ role }) => role === "tool");
}

describe("tool calls", () => {
  test("each gets its own result, whatever goes wrong with the others", async () => {
    const tools = [
      tool("hangs", () => new Promise(() => undefined), 100),
      tool("floods", () => "x".repeat(5_000_000)),
      tool("throws", () => Promise.reject(new Error("It broke"))),
    ];
    const alice = await open({ tools });
    const results = callThenAnswer([
      { name: "search_forum", arguments: '{"query":' },
      { name: "search_forum", arguments: "" },
      { name: "no_such_tool", arguments: {} },
      ...tools.map(({ name }) => ({ name, arguments: "" })),
    ]);
    const exchange = await alice.ask("Hello");
    expect(exchange).toMatchObject({ status: "done", answer: "Done." });
    const { trace } = await readRecord(stage.server.docent.store, exchange.id);
    expect(trace.steps.filter(({ name }) => name === "invalid_call")).toMatchObject([
      { input: 'search_forum {"query":', failed: true },
      { output: expect.stringContaining("invalid arguments") },
      { input: "no_such_tool {}" },
    ]);
    expect(results().map(({ content }) => content)).toEqual([
      expect.stringMatching(/^Error: .*JSON/),
      expect.stringMatching(/^Error: invalid arguments[^]*query/),
      expect.stringMatching(/^Error: no such tool.*search_forum/),
      "Error: the tool took too long.",
      expect.stringMatching(/^x{100,12000}…$/),
      "Error: It broke",
    ]);
    expect(new Set(results().map((result) => result.tool_call_id)).size).toBe(6);
  });

  test("those of one round run side by side", async () => {
    let release = (_text: string) => void _text;
    const waits = tool("waits", () => new Promise<string>((resolve) => (release = resolve)), 5000);
    const releases = tool("releases", () => sleep(10).then(() => (release("released"), "ok")));
    const alice = await open({ tools: [waits, releases] });
    const results = callThenAnswer([waits, releases].map(({ name }) => ({ name, arguments: {} })));
    await alice.ask("Hello");
    expect(results()[0]?.content).toBe("released");
  });

  test("a model that never stops calling is made to answer", async () => {
    const alice = await open();
    stage.model.reply(({ tools }) =>
      tools
        ? { toolCalls: [{ name: "search_forum", arguments: { query: "nothing" } }] }
        : "I give up.",
    );
    expect((await alice.ask("Hello")).answer).toBe("I give up.");
    expect(stage.model.requests).toHaveLength(5);
  });

  test("they can be shown in a PM, and are not replayed to the model", async () => {
    await open({ settings: { agent: { innerThoughts: true } } });
    callThenAnswer([{ name: "calculate", arguments: { expression: "17*23" } }]);
    const message = await createPrivateMessage(stage.forum, { to: ["docent"] });
    const [post] = await stage.awaitPosts(message.topic_id);
    expect(post.raw).toMatch(/\[details="Inner thoughts"\][^]*calculate[^]*391/);

    stage.model.reply(() => "Welcome.");
    await stage.forum.ok("POST", "/posts.json", {
      as: "alice",
      body: { topic_id: message.topic_id, raw: "Thanks a lot for that", skip_validations: true },
    });
    await stage.awaitPosts(message.topic_id, 2);
    expect(stage.prompts().at(-1)).not.toContain("Inner thoughts");
  });
});

test("plain chat has no search and no tools", async () => {
  const alice = await open({ settings: { models: { low: { mode: "chat" } } } });
  expect((await alice.ask("How long does kombucha take?")).sources).toEqual([]);
  expect(stage.model.requests[0]?.body.tools).toBeUndefined();
  expect(stage.prompts()[0]).not.toContain("two weeks");
});

test("an answer that hits the length limit closes its code block and says so", async () => {
  const alice = await open();
  stage.model.reply(() => ({ text: "Try:\n```sh\nbrew", finish: "length" }));
  expect((await alice.ask("Hello")).answer).toMatch(/brew\n```\n\n\*This answer was cut short/);
});

test("review revises a posted answer, and leaves the panel alone", async () => {
  const alice = await open({ settings: { models: { review: true } } });
  stage.model.reply((body) =>
    promptOf(body).includes("Check your answer") ? "Two weeks." : "Ten years.",
  );
  const { topic_id } = await createTopic(stage.forum, {
    raw: "@docent how long does kombucha take?",
  });
  expect((await stage.awaitPosts(topic_id))[0].raw).toMatch(/^Two weeks/);
  expect((await alice.ask("How long?")).answer).toBe("Ten years.");
});

describe("memory", () => {
  const LONG = "word ".repeat(780);

  test("older turns are folded into a summary after the answer, for that conversation alone", async () => {
    const alice = await open({ settings: { agent: { rounds: 2 } } });
    const isFolding = (prompt: string) => prompt.startsWith("Summarise the conversation");
    stage.model.reply((body) => (isFolding(promptOf(body)) ? "They own a red boat." : "Noted."));
    const { conversationId } = await alice.ask("Fact one");
    for (const text of ["Fact two", "Fact three"]) await alice.ask(text, { conversationId });
    await stage.server.docent.answers.memory.idle();
    expect(stage.prompts().findIndex(isFolding)).toBe(3);
    expect(stage.prompts()[3]).toContain("Fact one");

    await alice.ask("Fact four", { conversationId });
    const prompt = stage.prompts()[4];
    expect(prompt).toMatch(/You are Docent[^]*red boat[^]*Fact three[^]*Fact four/);
    expect(prompt).not.toContain("Fact one");
    await alice.ask("A new conversation");
    expect(stage.prompts().find((it) => it.includes("A new conversation"))).not.toContain(
      "red boat",
    );
  });

  test("earlier answers are replayed without their marks, and with their code intact", async () => {
    const alice = await open();
    stage.model.reply(() => "Use `argv[1]` [1].\n\n```\nprint(m[0][2])\n```");
    const { conversationId } = await alice.ask("Brewing kombucha?");
    await alice.ask("And then?", { conversationId });
    expect(stage.prompts()[1]).toContain("Use `argv[1]`.\n\n```\nprint(m[0][2])\n```");
  });

  test("a small window's summary is given every turn that it replaces", async () => {
    const alice = await open({
      settings: { models: { contextTokens: 4096 }, agent: { rounds: 3 } },
    });
    const isFolding = (prompt: string) => prompt.startsWith("Summarise the conversation");
    stage.model.reply((body) => (isFolding(promptOf(body)) ? "Facts." : { text: [LONG] }));
    const { conversationId } = await alice.ask(`Fact 1 ${LONG}`);
    for (const n of [2, 3, 4, 5]) {
      await alice.ask(`Fact ${n} ${LONG}`, { conversationId });
      await stage.server.docent.answers.memory.idle();
    }
    expect(stage.prompts().find(isFolding)).toMatch(/Fact 1[^]*Fact 2[^]*\nassistant: word/);
  });

  test("the question survives the longest persona, and sources a crowd of tools", async () => {
    const wordy = Array.from({ length: 30 }, (_, n) => ({
      ...tool(`wordy_${n}`, () => ""),
      description: "Does things. ".repeat(70),
    }));
    const alice = await open({ tools: wordy, settings: { models: { contextTokens: 4096 } } });
    await alice.ask("How long does kombucha take?");
    expect(stage.prompts()[0]).toMatch(/two weeks[^]*How long does kombucha take\?$/);
    expect(JSON.stringify(stage.model.requests[0].body.tools)).toContain("search_forum");

    await stage.server.docent.settings.update({ prompts: { private: "Be kind. ".repeat(888) } });
    const question = `${"I have tried it. ".repeat(40)}How long does kombucha take?`;
    await alice.ask(question);
    expect(stage.prompts()[1]).toContain(question);
  });

  test("a huge page and history leave the persona and the question within a small window", async () => {
    const alice = await open({ settings: { models: { contextTokens: 4096, outputTokens: 500 } } });
    const { topic_id } = await createTopic(stage.forum, { raw: "很长的帖子。".repeat(5000) });
    stage.model.reply(() => ({ text: ["word ".repeat(3000)] }));
    const { conversationId } = await alice.ask("Start");
    await alice.ask("What is the gist?", { conversationId, topicId: topic_id });
    const { messages, tools } = stage.model.requests.at(-1)!.body;
    expect(promptOf(stage.model.requests.at(-1)!.body)).toMatch(
      /^You are Docent[^]*很长的帖子[^]*What is the gist\?/,
    );
    expect(estimateTokens(JSON.stringify([messages, tools]))).toBeLessThan(4096 - 500);
  });
});

test("a blocked subject gets the fixed refusal, with no model call and at no cost", async () => {
  const blocked = { examples: ["Who should I vote for in the election?"] };
  const texts = { en: { server: { blocked: "No politics here." } } };
  const alice = await open({ settings: { agent: { blocked }, texts } });
  expect((await alice.ask("Which way would you be voting in these elections?")).answer).toBe(
    "No politics here.",
  );
  expect(stage.model.requests).toEqual([]);
  expect((await alice.call("GET", "/quota")).body.left).toBe(50);
  expect((await alice.ask("How do I vote in a poll?")).answer).not.toBe("No politics here.");
});

test("a blocked question is not given to the model for a PM's title", async () => {
  const blocked = { examples: ["Who should I vote for in the election?"] };
  await open({ settings: { agent: { blocked }, panel: { opens: "pm" } } });
  const { member } = (await stage.panelOf("alice")).session;
  const { path } = await stage.server.docent.replies.quickChat.open(
    { ...member, groups: [] },
    "en",
  );
  const topic_id = Number(path.split("/").at(-1));
  await createPost(stage.forum, { topic_id, raw: blocked.examples[0] });
  await stage.awaitPosts(topic_id, 2);
  await stage.settle();
  expect(stage.model.requests).toEqual([]);
});

test("staff alone get a draft prompt", async () => {
  const alice = await open({ settings: { draftPrompts: { private: "A draft for %{bot}" } } });
  await alice.ask("Hello");
  await (await stage.panelOf("admin")).ask("Hello");
  expect(stage.prompts().map((prompt) => prompt.startsWith("A draft for Docent"))).toEqual([
    false,
    true,
  ]);
});

test("a refused key is free for members, and staff hear of it once", async () => {
  const alice = await open();
  stage.model.reply(() => ({ status: 401, error: "Incorrect API key" }));
  for (const text of ["One", "Two"]) await alice.ask(text);
  await stage.server.docent.replies.idle();
  const { topic_list } = await stage.forum.ok("GET", "/topics/private-messages-sent/docent.json", {
    as: "docent",
  });
  expect(topic_list.topics.map(({ title }: Json) => title)).toEqual([
    "The assistant's API key was refused",
  ]);
  expect((await alice.call("GET", "/quota")).body.left).toBe(50);
});

test("only a question that the forum should have answered counts as a gap", async () => {
  const alice = await open();
  const { topic_id: topicId } = await createTopic(stage.forum);
  const foundFor = async (text: string, fields?: object) =>
    (await readRecord(stage.server.docent.store, (await alice.ask(text, fields)).id))?.found;
  expect(await foundFor("Thanks!")).toBeNull();
  expect(await foundFor("Summarise this topic", { topicId })).toBeNull();
  expect(await foundFor("Which saddle suits a zebra?", { topicId })).toBe(0);
  callThenAnswer([{ name: "search_forum", arguments: { query: "kombucha" } }]);
  expect(await foundFor("Any fizzy teas?")).toBe(1);
});

describe("traces", () => {
  test("hold the prompt, sources, tool calls, timings and cost, until the member deletes them", async () => {
    const alice = await open({
      settings: { budget: { prices: { scripted: { input: 1, output: 2 } } } },
    });
    callThenAnswer([{ name: "calculate", arguments: { expression: "2+2" } }]);
    const { id, conversationId } = await alice.ask("How long does kombucha take?");
    await alice.call("PUT", `/exchanges/${id}/rating`, { rating: -1 });
    const record = (await readRecord(stage.server.docent.store, id))!;
    expect(record).toMatchObject({ surface: "panel", found: 1, answer: "Done.", rating: -1 });
    expect(record.micro_dollars).toBeGreaterThan(record.tokens);
    expect(record.trace?.prompt?.at(-1)?.content).toContain("two weeks");
    expect(record.trace?.sources).toMatchObject([{ title: "Brewing kombucha at home" }]);
    expect(record.trace?.steps.map(({ kind }) => kind)).toEqual([
      "search",
      "chat",
      "check",
      "tool",
      "chat",
    ]);

    await alice.call("DELETE", `/conversations/${conversationId}`);
    expect(JSON.stringify(await readRecord(stage.server.docent.store, id))).not.toContain(
      "kombucha",
    );
  });

  test("hold no text of a chat DM", async () => {
    await open();
    callThenAnswer([{ name: "search_forum", arguments: { query: "kombucha" } }]);
    const body = { target_usernames: ["docent"] };
    const { channel } = await stage.forum.ok("POST", "/chat/api/direct-message-channels.json", {
      as: "alice",
      body,
    });
    await stage.chat("alice", channel.id, "Is my kombucha safe?");
    await stage.awaitMessages("alice", channel.id);
    const record = await readRecord(stage.server.docent.store);
    expect(record?.trace?.steps).toContainEqual(expect.objectContaining({ name: "search_forum" }));
    expect(JSON.stringify(record)).not.toMatch(/[Kk]ombucha|Done/);
  });

  test.each([false, true])(
    "are exported over OTLP, with text only on request (%s)",
    async (withText) => {
      let exported = "";
      const collector = createServer(async (request, response) => {
        exported += `${request.url} ${await buffer(request)}`;
        response.end();
      });
      await once(collector.listen(0, "127.0.0.1"), "listening");
      const endpoint = `http://127.0.0.1:${(collector.address() as AddressInfo).port}/otel`;
      const alice = await open({
        environment: {
          OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
          DOCENT_EXPORT_TEXT: String(withText),
        },
      });
      await alice.ask("How long does kombucha take?");
      await stage.server.stop();
      collector.close().closeAllConnections();
      expect(exported).toMatch(
        /^\/otel\/v1\/traces [^]*chat scripted[^]*gen_ai.usage.input_tokens/,
      );
      expect(exported.includes("kombucha")).toBe(withText);
    },
  );
});
