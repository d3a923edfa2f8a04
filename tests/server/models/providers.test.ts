import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Message } from "../../../server/models/chat";
import { LOOKUP, openModels, QUESTION } from "./harness";
import { ANSWER, keyFor, strictServices, THOUGHT } from "./strict-services";

const DOCENT_MODEL = "some-model";
const at = (host: string) => ({
  OPENAI_BASE_URL: `https://${host}/v1`,
  OPENAI_API_KEY: keyFor(host),
  DOCENT_MODEL,
});
const OPENAI = { OPENAI_API_KEY: keyFor("api.openai.com") };
const ANTHROPIC = { ANTHROPIC_API_KEY: keyFor("api.anthropic.com"), DOCENT_MODEL };
const GEMINI = { GEMINI_API_KEY: keyFor("generativelanguage.googleapis.com"), DOCENT_MODEL };
const DEEPSEEK = { DEEPSEEK_API_KEY: keyFor("api.deepseek.com") };
const OPENROUTER = { OPENROUTER_API_KEY: keyFor("openrouter.ai"), DOCENT_MODEL };
const OLLAMA = { DOCENT_PROVIDER: "Ollama", DOCENT_MODEL };
const AZURE = {
  AZURE_OPENAI_ENDPOINT: "https://forum.openai.azure.com/",
  AZURE_OPENAI_API_KEY: keyFor("forum.openai.azure.com"),
  DOCENT_MODEL,
};

async function open(variables: Record<string, string>, models: object = {}) {
  const { fetch, requests } = strictServices();
  const opened = await openModels(variables, { fetch, settings: { models } });
  async function firstRound(): Promise<Message[]> {
    const { message } = await opened.chat({ tools: [LOOKUP] });
    expect(message.toolCalls).toMatchObject(
      ["a", "b"].map((q) => ({ name: "lookup", arguments: `{"q":"${q}"}` })),
    );
    const results = message.toolCalls!.map(({ id }): Message => ({
      role: "tool",
      callId: id,
      content: "Found.",
    }));
    return [...QUESTION, message, ...results];
  }
  const turn = async () => opened.chat({ tools: [LOOKUP], messages: await firstRound() });
  const statuses = () => requests.map(({ status }) => status);
  return { ...opened, requests, firstRound, turn, statuses };
}

describe("a turn with two tool calls", () => {
  test.each([
    ["OpenAI", OPENAI],
    ["Azure OpenAI", AZURE],
    ["Anthropic", ANTHROPIC],
    ["Google Gemini", GEMINI],
    ["DeepSeek", DEEPSEEK],
    [
      "Alibaba Cloud (Qwen)",
      { DASHSCOPE_API_KEY: keyFor("dashscope-intl.aliyuncs.com"), DOCENT_MODEL },
    ],
    ["OpenRouter", OPENROUTER],
    ["Ollama", OLLAMA],
  ])("is never refused by %s, and shows only the answer", async (label, variables) => {
    const { turn, statuses, shown, models } = await open(variables);
    expect((await turn()).usage).toEqual({ inputTokens: 100, outputTokens: 20 });
    expect(statuses()).toEqual([200, 200]);
    expect(shown.join("")).toBe(ANSWER);
    expect(models.forTier("low")?.provider).toBe(label);
  });

  test.each([
    ["Mistral's refusal of stream_options", at("api.mistral.ai"), {}, [422]],
    ["OpenAI's rules behind a proxy", at("proxy.example"), {}, [400, 400]],
    ["Anthropic's refusal of temperature", ANTHROPIC, { parameters: { temperature: 0.2 } }, [400]],
    ["Gemini's refusal of an unknown field", GEMINI, { parameters: { top_k: 5 } }, [400]],
    ["an effort that the model lacks", OPENAI, { effort: "minimal" }, [400]],
    [
      "sampling fields that a reasoning model refuses",
      OPENAI,
      { effort: "low", parameters: { temperature: 1, top_p: 1 } },
      [400, 400],
    ],
  ])("adapts once to %s", async (_name, variables, settings, refusals) => {
    const { turn, statuses, shown } = await open(variables, settings);
    await turn();
    expect(statuses()).toEqual([...refusals, 200, 200]);
    expect(shown.join("")).toBe(ANSWER);
  });

  test.each([
    ["Gemini", GEMINI, "gemini"],
    ["DeepSeek", DEEPSEEK, "deepseek"],
    ["OpenAI", OPENAI, "openai"],
  ])(
    "can be finished by %s, which gets none of another provider's reasoning",
    async (_name, variables, provider) => {
      const { firstRound, settings, chat, requests } = await open({
        ...variables,
        ...OPENROUTER,
        DOCENT_PROVIDER: "openrouter",
      });
      const messages = await firstRound();
      await settings.update({ models: { provider, model: "other" } });
      expect((await chat({ messages, tools: [LOOKUP] })).message.content).toBe(ANSWER);
      expect(JSON.stringify(requests.slice(1))).not.toMatch(/sealed|private reasoning/);
    },
  );

  test.each([true, false])("with replayReasoning %s", async (replayReasoning) => {
    const { turn, requests } = await open(DEEPSEEK, { replayReasoning });
    await turn();
    expect(requests.at(-1)?.body.messages[2].reasoning_content).toBe(
      replayReasoning ? THOUGHT : "",
    );
  });
});

test.each([
  ["Ollama", { ...OLLAMA, DOCENT_MODEL: "gemma" }],
  ["OpenRouter", { ...OPENROUTER, DOCENT_MODEL: "no/tools" }],
  ["vLLM", at("vllm.example")],
])(
  "a model without tool calling on %s still answers, at once from then on",
  async (_name, variables) => {
    const { chat, requests } = await open(variables, { effort: "low" });
    expect((await chat({ tools: [LOOKUP] })).message.content).toBe(ANSWER);
    const before = requests.length;
    await chat({ tools: [LOOKUP] });
    expect(requests).toHaveLength(before + 1);
  },
);

describe("OpenAI", () => {
  test("needs only its key, and is asked to store nothing", async () => {
    const { chat, requests, charges } = await open(OPENAI);
    await chat({ tools: [LOOKUP], outputTokens: 8 });
    expect(requests[0]).toMatchObject({
      url: "https://api.openai.com/v1/responses",
      body: {
        model: "gpt-6-luna",
        store: false,
        max_output_tokens: 16,
        tools: [{ strict: false }],
      },
    });
    expect(await charges()).toMatchObject([{ micro_dollars: 23 }]);
  });

  test("reports an overflow after HTTP 200, which is trimmed once and costs nothing", async () => {
    const { chat, charges } = await open(OPENAI);
    await chat({ messages: [{ role: "user", content: "word ".repeat(5000) }] });
    expect((await charges()).map((row) => row.input_tokens)).toEqual([0, 100]);
  });

  test("gets the headers of its environment variables, and no other provider does", async () => {
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Proxy-Key: secret").stubEnv("OPENAI_ORG_ID", "org-1");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { chat, settings, requests } = await open({ ...OPENAI, ...DEEPSEEK });
    await chat();
    await settings.update({ models: { provider: "deepseek" } });
    await chat();
    expect(
      requests.map(({ headers }) => [
        headers.get("x-proxy-key"),
        headers.get("openai-organization"),
      ]),
    ).toEqual([
      ["secret", "org-1"],
      [null, null],
    ]);
  });
});

test("spent credit inside an HTTP 200 stream alerts staff", async () => {
  const { chat, alerts } = await open({ ...OPENROUTER, DOCENT_MODEL: "no/credit" });
  await expect(chat()).rejects.toMatchObject({ code: "provider_failed" });
  expect(alerts).toEqual([["no_credit", "OpenRouter"]]);
});

describe("settings", () => {
  test("give each tier its own model, mode, effort, cap and parameters", async () => {
    const { models, chat, requests } = await open(
      { ...OPENAI, ...DEEPSEEK },
      {
        model: "gpt-6.1-terra",
        parameters: { top_p: 0.5 },
        low: { mode: "chat" },
        high: {
          provider: "deepseek",
          effort: "none",
          outputTokens: 700,
          parameters: { temperature: 0.3 },
        },
      },
    );
    expect(models.forTier("low")).toMatchObject({ name: "gpt-6.1-terra", mode: "chat" });
    expect(models.forTier("high")).toMatchObject({ name: "deepseek-flash", mode: "agent" });
    await chat();
    expect(requests[0]?.body).toMatchObject({
      max_tokens: 700,
      temperature: 0.3,
      thinking: { type: "disabled" },
    });
    expect(requests[0]?.body).not.toHaveProperty("top_p");
  });

  test("cannot override what the meter counts on", async () => {
    await expect(open(OPENAI, { parameters: { max_tokens: 1e6 } })).rejects.toThrow(
      "models.parameters: cannot set",
    );
  });

  test.each([
    [{}, {}, undefined],
    [{ DOCENT_MODEL }, {}, "needs a provider's key or address"],
    [{ ANTHROPIC_API_KEY: "k" }, {}, "Anthropic needs a model"],
    [OPENAI, { provider: "azure" }, "needs AZURE_OPENAI_API_KEY and AZURE_OPENAI_ENDPOINT"],
  ])("%j with %j give no model, and say what is missing", async (variables, settings, problem) => {
    const { models, lines } = await open(variables, settings);
    expect(models.forTier("high")).toBeUndefined();
    expect(lines).toEqual(problem ? [expect.stringContaining(problem)] : []);
  });
});
