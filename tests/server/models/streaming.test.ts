import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { leanFetch } from "../../../server/lean-fetch";
import { relayedFetch } from "../../../server/models/streams/relay";
import { ThinkFilter } from "../../../server/models/think-filter";
import { LOOKUP, openModels, openScripted } from "./harness";

const TRANSPORTS = [
  ["on the main thread", leanFetch],
  ["relayed from another", relayedFetch],
];

// Some tests allow less time for a first token than a thread may need to start.
beforeAll(() => relayedFetch("no address", {}).catch(() => undefined));

describe("a streamed reply", () => {
  test.each(TRANSPORTS)("%s joins every delta unchanged, and is charged", async (_, fetch) => {
    const deltas = ["reset", " ", "password", "\n\n", "好"];
    const { chat, shown, charges } = await openScripted(() => ({ text: deltas }), { fetch });
    const reply = await chat({ answerId: "a1" });
    expect(shown.join("")).toBe(deltas.join(""));
    expect(reply.message).toEqual({ role: "assistant", content: "reset password\n\n好" });
    expect(await charges()).toMatchObject([
      { model: "scripted", answer_id: "a1", output_tokens: 5 },
    ]);
  });

  test("is the same when the network splits it at every byte", async () => {
    const events = [
      { delta: { content: "你好 " } },
      { delta: { content: "世界" }, finish_reason: "stop" },
    ];
    const bytes = Buffer.from(
      events.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\r\n\r\n`).join(""),
    );
    const fetch = async () =>
      new Response(ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte))));
    const { chat } = await openModels({ LLAMACPP_URL: "http://127.0.0.1/v1" }, { fetch });
    expect((await chat()).message.content).toBe("你好 世界");
  });

  test("can come whole from a server that does not stream", async () => {
    const choices = [{ message: { content: "All at once." }, finish_reason: "stop" }];
    const fetch = async () => Response.json({ choices });
    const { chat, shown } = await openModels({ LLAMACPP_URL: "http://127.0.0.1/v1" }, { fetch });
    await chat();
    expect(shown).toEqual(["All at once."]);
  });

  test("keeps valid, empty and malformed calls apart", async () => {
    const written = ['{"q":"a"}', "", '{"q":'];
    const { chat, server } = await openScripted(() => ({
      toolCalls: written.map((input) => ({ name: "lookup", arguments: input })),
    }));
    const { message } = await chat({ tools: [LOOKUP] });
    expect(message.toolCalls?.map((call) => call.arguments)).toEqual(written);
    expect(new Set(message.toolCalls?.map((call) => call.id)).size).toBe(3);

    await chat({ messages: [message] });
    expect(server.requests[1]?.body.messages[0]?.tool_calls).toMatchObject(
      ['{"q":"a"}', "{}", "{}"].map((input) => ({ function: { arguments: input } })),
    );
  });

  test("that the output cap ended has no tool calls and is not sent again", async () => {
    const toolCalls = [{ name: "lookup", arguments: "{" }];
    const { chat, server } = await openScripted(() => ({
      text: "```js",
      toolCalls,
      finish: "length",
    }));
    const reply = await chat();
    expect([reply.cutShort, reply.message]).toEqual([
      true,
      { role: "assistant", content: "```js" },
    ]);
    expect(server.requests).toHaveLength(1);
  });

  test("that is blank fails without being sent again", async () => {
    const { chat, server } = await openScripted(() => ({ text: [" ", "\n"] }));
    await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
    expect(server.requests).toHaveLength(1);
  });

  test("never shows a think block, wherever the deltas split it", () => {
    const text = "\n<think>a < b </thin> secret</think>\n\nUse <think> tags.";
    const cuts = fc.uniqueArray(fc.nat(text.length)).map((points) => points.sort((a, b) => a - b));
    const shownAfter = (points: number[]) => {
      const filter = new ThinkFilter();
      const deltas = [0, ...points].map((start, index) => text.slice(start, points[index]));
      return deltas.map((delta) => filter.push(delta)).join("") + filter.end();
    };
    fc.assert(
      fc.property(cuts, (points) => shownAfter(points) === "Use <think> tags."),
      { seed: 1 },
    );
  });
});

describe("the meter", () => {
  test("gets an estimate when the provider reports no usage", async () => {
    const { chat, charges } = await openScripted(() => ({
      text: "Six words are in this answer",
      usage: false,
    }));
    await chat();
    expect(await charges()).toMatchObject([{ input_tokens: 35, output_tokens: 10 }]);
  });

  test.each(TRANSPORTS)(
    "is settled when a reply %s is stopped and hung up on",
    async (_, fetch) => {
      const script = { text: "First ", then: "stall" };
      const { chat, server, charges } = await openScripted(() => script, { fetch });
      const stop = new AbortController();
      const reason = new Error("stopped");
      await expect(chat({ signal: stop.signal, onText: () => stop.abort(reason) })).rejects.toBe(
        reason,
      );
      await vi.waitFor(() => expect(server.requests[0]?.aborted).toBe(true), 20_000);
      expect(await charges()).toMatchObject([{ input_tokens: 35, output_tokens: 2 }]);
    },
  );

  test("stops a call that could pass the cap before it is sent", async () => {
    const { chat, server } = await openScripted(undefined, {
      settings: { budget: { dailyTokens: 1000 } },
    });
    await expect(chat()).rejects.toMatchObject({ code: "budget_spent" });
    expect(server.requests).toEqual([]);
  });
});

describe.each(TRANSPORTS)("a broken stream %s", (_, fetch) => {
  const impatient = { models: { firstTokenSeconds: 1, stallSeconds: 0.1 } };

  test.each([
    ["stalls before any text", { then: "stall" }, "provider_stalled"],
    ["stalls after some text", { text: "Half", then: "stall" }, "provider_stalled"],
    ["is reset", { text: "Half", then: "cut" }, "stream_cut"],
    ["sends an error event", { text: "Half", error: "overloaded" }, "stream_cut"],
    ["finishes with an error", { text: "Half", finish: "error" }, "stream_cut"],
  ] as const)("that %s is charged and not sent again", async (_name, script, code) => {
    const settings = code === "provider_stalled" ? impatient : {};
    const { chat, server, shown, charges } = await openScripted(() => script, { settings, fetch });
    await expect(chat()).rejects.toMatchObject({ code });
    expect(shown.join("")).toBe("text" in script ? "Half" : "");
    expect(server.requests).toHaveLength(1);
    expect((await charges())[0]?.input_tokens).toBeGreaterThan(0);
  });
});
