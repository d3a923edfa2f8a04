import { describe, expect, test } from "vitest";
import type { Message } from "../../../server/models/chat";
import { promptSize, trimmed } from "../../../server/models/trim";
import type { Script } from "../../support/model";
import { LOOKUP, openScripted, QUESTION } from "./harness";

const inTurn =
  (...scripts: Script[]) =>
  () =>
    scripts.shift() ?? "Fine.";

describe("a passing fault", () => {
  test("is retried with back-off, no sooner than Retry-After, at no cost", async () => {
    const limited = { status: 429, headers: { "retry-after": "3" } };
    const { chat, waits, charges } = await openScripted(inTurn({ status: 503 }, limited));
    expect((await chat()).message.content).toBe("Fine.");
    expect(waits[0]).toBeLessThanOrEqual(300);
    expect(waits[1]).toBeGreaterThan(3000);
    expect((await charges()).map((row) => row.output_tokens)).toEqual([0, 0, 1]);
  });

  test("is given up after three tries", async () => {
    const { chat, server } = await openScripted(() => ({ status: 500 }));
    await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
    expect(server.requests).toHaveLength(3);
  });

  test("is not waited out when that would take a minute", async () => {
    const { chat, waits } = await openScripted(() => ({
      status: 429,
      headers: { "retry-after": "60" },
    }));
    await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
    expect(waits).toEqual([]);
  });

  test("in mid-stream is retried when nobody has seen the text", async () => {
    const { chat } = await openScripted(inTurn({ text: "Half", then: "cut" }));
    expect((await chat({ onText: undefined })).message.content).toBe("Fine.");
  });
});

test.each([
  ["bad_key", { status: 401 }],
  ["bad_key", { status: 400, error: "API key not valid. Please pass a valid API key." }],
  ["no_credit", { status: 429, error: { type: "insufficient_quota" } }],
  ["no_credit", { status: 402 }],
  ["no_credit", { status: 400, error: "Your credit balance is too low." }],
  [undefined, { status: 403, error: "Your input was flagged by moderation." }],
  [undefined, { status: 404, error: { code: "model_not_found" } }],
])("the alert is %s for %j, which is neither retried nor charged", async (cause, script) => {
  const { chat, server, alerts, charges } = await openScripted(() => script);
  await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
  expect(alerts).toEqual(cause ? [[cause, "127.0.0.1"]] : []);
  expect(server.requests).toHaveLength(1);
  expect(await charges()).toMatchObject([{ input_tokens: 0, output_tokens: 0 }]);
});

describe("the fallback model", () => {
  const settings = { models: { fallback: { model: "spare" } } };

  test("answers after the retries, and is asked first for half a minute", async () => {
    const { chat, server, clock } = await openScripted(
      ({ model }) => (model === "spare" ? "Fine." : { status: 503 }),
      { settings },
    );
    const asked = () => server.requests.splice(0).map(({ body }) => body.model);
    expect((await chat()).model).toBe("spare");
    expect(asked()).toEqual(["scripted", "scripted", "scripted", "spare"]);
    await chat();
    expect(asked()).toEqual(["spare"]);
    clock.now += 30_000;
    server.reply(() => "Back.");
    expect((await chat()).model).toBe("scripted");
  });

  test("does not write after text that was already shown", async () => {
    const { chat, shown } = await openScripted(inTurn({ text: "Half", then: "cut" }), { settings });
    await expect(chat()).rejects.toMatchObject({ code: "stream_cut" });
    expect(shown).toEqual(["Half"]);
  });
});

test("a change that did not help is not remembered", async () => {
  const refusal = { status: 400, error: "max_tokens is too large" };
  const { chat, server } = await openScripted(inTurn(refusal, refusal));
  await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
  await chat();
  expect(server.requests.map(({ body }) => "max_tokens" in body)).toEqual([true, false, true]);
});

test("a refused tool schema costs that call its tools, and no later one", async () => {
  const { chat, server } = await openScripted(
    inTurn({ status: 400, error: { message: "Invalid schema.", param: "tools[0].parameters" } }),
  );
  await chat({ tools: [LOOKUP] });
  await chat({ tools: [LOOKUP] });
  expect(server.requests.map(({ body }) => "tools" in body)).toEqual([true, false, true]);
});

describe("an overflow", () => {
  const overflow = { status: 400, error: { type: "exceed_context_size_error", n_ctx: 2048 } };
  const question = `${"source ".repeat(40_000)}What is the port?`;

  test("is trimmed once, and the window is remembered", async () => {
    const { chat, server, models } = await openScripted(inTurn(overflow));
    await chat({ messages: [QUESTION[0]!, { role: "user", content: question }] });
    const [persona, asked] = server.requests[1]!.body.messages;
    expect(persona).toEqual(QUESTION[0]);
    expect(asked?.content).toMatch(/What is the port\?$/);
    expect(asked?.content.length).toBeLessThan(1536 * 3);
    expect(models.forTier("high")?.promptTokens).toBe(1536);
  });

  test("fails the second time", async () => {
    const { chat, server } = await openScripted(() => overflow);
    await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
    expect(server.requests).toHaveLength(2);
  });

  test("drops old turns whole, and never parts a call from its result", () => {
    const round = (id: string): Message[] => [
      { role: "user", content: `Question ${id}` },
      { role: "assistant", content: "", toolCalls: [{ id, name: "lookup", arguments: "{}" }] },
      { role: "tool", callId: id, content: "结果".repeat(2000) },
    ];
    const result = trimmed(
      { tools: [], messages: [QUESTION[0]!, ...round("old"), ...round("new")] },
      1000,
    );
    expect(result.messages).toMatchObject([
      QUESTION[0],
      ...round("new").slice(0, 2),
      { callId: "new" },
    ]);
    expect(promptSize(result)).toBeLessThanOrEqual(1005);
  });
});

test.each([
  ["info", false],
  ["debug", true],
])("at level %s, whether the log holds the member's text is %s", async (level, holds) => {
  const { chat, lines, log } = await openScripted(
    ({ messages }) => ({ status: 400, error: `Bad: ${messages[1]?.content}` }),
    { level },
  );
  await chat().catch((err: unknown) => log.warn({ err }));
  expect(lines.join()).toContain("HTTP 400");
  expect(lines.join().includes("reset my password")).toBe(holds);
});
