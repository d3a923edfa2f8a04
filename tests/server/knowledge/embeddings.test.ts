import { expect, test, vi } from "vitest";
import { endpointOf, openEmbedder } from "../../../server/models/embeddings/choice";
import { parseEnvironment } from "../../../server/settings/environment";
import { emptyBase, libraryOf, serve, startEmbeddings, titles, type Topic } from "./support";

const TOPICS: Topic[] = [
  ["My car", "The car is red.", "Nice colour."],
  ["A doctor", "See a doctor."],
];
const many = (count: number) =>
  Array.from({ length: count }, (_, i): Topic => [`Topic ${i}`, `Text ${i}`]);

async function setUp(variables = {}) {
  const endpoint = await startEmbeddings();
  return { endpoint, base: await emptyBase({ ...endpoint.variables, ...variables }) };
}

test("unchanged text is never embedded twice, and each call is metered", async () => {
  const { endpoint, base } = await setUp();
  await libraryOf(TOPICS, base);
  await libraryOf(TOPICS, base);
  expect(endpoint.embedded.splice(0)).toHaveLength(3);
  await libraryOf([["My car", "The car is blue.", "Nice colour."], TOPICS[1]!], base);
  expect(endpoint.embedded).toEqual(["My car\nThe car is blue."]);
  const calls = await base.store.db
    .selectFrom("model_calls")
    .select(["purpose", "input_tokens"])
    .execute();
  expect(calls).toEqual([21, 7].map((input_tokens) => ({ purpose: "index", input_tokens })));
});

test("with embeddings off, nothing is sent", async () => {
  const { endpoint, base } = await setUp({ DOCENT_EMBEDDING_MODEL: "off" });
  expect(await titles(await libraryOf(TOPICS, base), "car")).toEqual(["My car"]);
  expect(endpoint.keys.size).toBe(0);
});

test("one bad text in a hundred costs only itself, and is not sent again", async () => {
  const { endpoint, base } = await setUp();
  endpoint.refuse = (input) => (input.some((text) => text.endsWith("Text 42")) ? 400 : undefined);
  const library = await libraryOf(many(100), base);
  expect(new Set(endpoint.embedded.filter((text) => text !== "test")).size).toBe(99);
  expect((await titles(library, "42"))[0]).toBe("Topic 42");
  endpoint.refuse = () => 401;
  await libraryOf(many(100), base);
});

test("batches and texts shrink to what the provider takes", async () => {
  const { endpoint, base } = await setUp();
  endpoint.refuse = (input) =>
    input.length > 3 ? 413 : input.some((it) => it.length > 300) ? 500 : undefined;
  const library = await libraryOf(
    [...many(30), ["Long", `${"so it is ".repeat(90)} doctor`]],
    base,
  );
  expect(endpoint.embedded.filter((text) => text.startsWith("Topic"))).toHaveLength(30);
  expect(await titles(library, "physician")).toEqual(["Long"]);
});

test("a provider that refuses everything writes no text off, and its error hides the key", async () => {
  const { endpoint, base } = await setUp({ DOCENT_EMBEDDING_KEY: "a-long-secret-key" });
  endpoint.refuse = () => 400;
  await expect(libraryOf(TOPICS, base)).rejects.toThrow(
    /^Cannot embed with toy .* Refused Bearer \[secret\]$/,
  );
  endpoint.refuse = () => undefined;
  expect(await titles(await libraryOf(TOPICS, base), "physician")).toEqual(["A doctor"]);
});

test("a question is searched by keyword when the provider is down", async () => {
  const { endpoint, base } = await setUp();
  const library = await libraryOf(TOPICS, base);
  endpoint.refuse = () => 503;
  expect(await titles(library, "doctor")).toEqual(["A doctor"]);
});

test("the error for a member's question leaves out what the provider quotes of it", async () => {
  const url = await serve(async (request) =>
    Response.json({ detail: await request.json() }, { status: 422 }),
  );
  const { base } = await setUp({ DOCENT_EMBEDDING_URL: url });
  const embedder = openEmbedder(base.environment, base.meter);
  const errorOf = (options) =>
    embedder.embed(["my secret"], { purpose: "search", ...options }).catch(String);
  expect(await errorOf({})).toMatch(/HTTP 422$/);
  expect(await errorOf({ isProbe: true })).toContain("my secret");
  await embedder.close();
});

test("a refused key is reported for staff", async () => {
  const url = await serve(async () => Response.json({ error: "Bad key" }, { status: 401 }));
  const { base } = await setUp({ DOCENT_EMBEDDING_URL: url });
  const onAlert = vi.fn();
  const embedder = openEmbedder(base.environment, base.meter, onAlert);
  await expect(embedder.embed(["Hello"], { purpose: "search" })).rejects.toThrow("401");
  expect(onAlert.mock.calls).toEqual([["bad_key", "127.0.0.1"]]);
  await embedder.close();
});

test("indexing stops at half of the spending cap", async () => {
  const { endpoint, base } = await setUp();
  await base.settings.update({ budget: { dailyTokens: 400 } });
  await expect(libraryOf(many(100), base)).rejects.toThrow(/spending cap is used up until/);
  expect(endpoint.embedded.length * 7).toBeLessThanOrEqual(210);
});

test("the chat provider's key and account do not reach another host", async () => {
  vi.stubEnv("OPENAI_API_KEY", "chat-key").stubEnv("OPENAI_CUSTOM_HEADERS", "X-Proxy-Key: secret");
  const { endpoint, base } = await setUp({ OPENAI_API_KEY: "chat-key" });
  await libraryOf(TOPICS, base).finally(() => vi.unstubAllEnvs());
  expect([...endpoint.keys]).toEqual(["Bearer none"]);
  expect([...endpoint.headerNames].filter((name) => name.startsWith("x-proxy"))).toEqual([]);
});

const chat = { OPENAI_BASE_URL: "https://chat.example/v1", OPENAI_API_KEY: "chat" };
const model = { DOCENT_EMBEDDING_MODEL: "m" };

test.each([
  [{}, undefined],
  [chat, undefined],
  [
    { OPENAI_API_KEY: "k" },
    { url: "https://api.openai.com/v1", apiKey: "k", model: "text-embedding-3-small" },
  ],
  [
    { ...chat, ...model },
    { url: chat.OPENAI_BASE_URL, apiKey: "chat" },
  ],
  [
    { ...chat, DOCENT_EMBEDDING_URL: "https://api.openai.com/v1", DOCENT_EMBEDDING_KEY: "own" },
    { url: "https://api.openai.com/v1", apiKey: "own", isMainAccount: false },
  ],
])("the endpoint for %j", (variables, expected) => {
  expect({ endpoint: endpointOf(parseEnvironment(variables)) }).toMatchObject({
    endpoint: expected,
  });
});

test.each([
  [{ ...chat, ...model, DOCENT_EMBEDDING_KEY: "own" }, /needs DOCENT_EMBEDDING_URL/],
  [{ DOCENT_EMBEDDING_URL: "https://embed.example" }, /needs DOCENT_EMBEDDING_MODEL/],
  [model, /needs a key/],
])("%j is refused", (variables, message) => {
  expect(() => endpointOf(parseEnvironment(variables))).toThrow(message);
});
