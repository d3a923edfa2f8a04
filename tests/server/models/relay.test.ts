import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { readReply } from "../../../server/models/reply-events";
import { responses } from "../../../server/models/responses";
import { RelayedReply, relayedFetch } from "../../../server/models/streams/relay";
import { streamFetch } from "../../../server/models/streams/stream-fetch";
import { LOOKUP, openModels, openScripted } from "./harness";

const relayed = { fetch: relayedFetch };

async function serving(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("past 20 replies at once the rest are relayed, until the crowd has gone", async () => {
  const url = await serving((_, response) => response.end("whole"));
  const crowd = await Promise.all(Array.from({ length: 23 }, () => streamFetch(url)));
  expect(crowd.filter((reply) => reply instanceof RelayedReply)).toHaveLength(3);
  expect(new Set(await Promise.all(crowd.map((reply) => reply.text())))).toEqual(
    new Set(["whole"]),
  );

  await Promise.allSettled(Array.from({ length: 20 }, () => streamFetch("no address")));
  const later = await streamFetch(url);
  expect([later instanceof RelayedReply, await later.text()]).toEqual([false, "whole"]);
});

test("each of a crowd gets its own words, in order, however they are written", async () => {
  const wordsOf = (name) =>
    Array.from({ length: 20 }, (_, n) => (n % 7 ? `${name}好${n} ` : '"\n'));
  const { chat } = await openScripted(
    ({ messages }) => ({ text: wordsOf(messages[0].content), tokensPerSecond: 200 }),
    { ...relayed, settings: { budget: { dailyTokens: 1e9, monthlyTokens: 1e9 } } },
  );
  const names = Array.from({ length: 150 }, (_, n) => `member${n}`);
  const shown = names.map(async (content) => {
    let text = "";
    await chat({ messages: [{ role: "user", content }], onText: (delta) => (text += delta) });
    return text;
  });
  expect(await Promise.all(shown)).toEqual(names.map((name) => wordsOf(name).join("")));
});

test("a refusal keeps its headers, and tool calls and whole replies come through", async () => {
  const scripts = [
    { status: 429, headers: { "retry-after": "2" } },
    { toolCalls: [{ name: "lookup", arguments: { q: "a" } }] },
    { text: "All at once.", whole: true },
  ];
  const { chat, waits } = await openScripted(() => scripts.shift(), relayed);
  const { message } = await chat({ tools: [LOOKUP] });
  expect(message.toolCalls).toMatchObject([{ name: "lookup", arguments: '{"q":"a"}' }]);
  expect(waits[0]).toBeGreaterThan(2000);
  expect((await chat()).message.content).toBe("All at once.");
});

test("a connection that breaks before the reply is tried again, and costs nothing", async () => {
  const url = await serving((request) => request.socket.destroy());
  const variables = { OPENAI_BASE_URL: url, DOCENT_MODEL: "scripted" };
  const { chat, waits, charges, lines } = await openModels(variables, relayed);
  await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
  expect(waits).toHaveLength(2);
  expect(lines.join()).toContain("ECONNRESET");
  expect((await charges()).map((row) => row.input_tokens)).toEqual([0, 0, 0]);
});

test("a call that is stopped before its reply begins is hung up on", async () => {
  const stop = new AbortController();
  const reason = new Error("stopped");
  const { chat, server } = await openScripted(() => new Promise(() => stop.abort(reason)), relayed);
  await expect(chat({ signal: stop.signal })).rejects.toBe(reason);
  await vi.waitFor(() => expect(server.requests[0].aborted).toBe(true), 20_000);
});

test("commentary stays hidden, and a stream that outlasts its last event is cut off", async () => {
  const delta = (item_id, delta) => ({ type: "response.output_text.delta", item_id, delta });
  const events = [
    delta("a", "Shown. "),
    { type: "response.output_item.added", item: { type: "message", id: "b", phase: "commentary" } },
    delta("b", "Thinking aloud."),
    delta("c", "Shown too."),
    { type: "response.completed" },
    delta("c", " Too late."),
  ];
  let closed;
  const url = await serving((_, response) => {
    closed = once(response, "close");
    response.write(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  });
  let shown = "";
  const progress = { text: (text) => (shown += text), hidden() {}, usage() {} };
  await readReply(await relayedFetch(url, {}), responses, progress, () => {});
  await closed;
  expect(shown).toBe("Shown. Shown too.");
});
