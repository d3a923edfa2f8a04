import { randomUUID } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { allEvents, eventsOf, startDocent } from "../../support/docent";
import { createTopic, openForum, signIn } from "../../support/forum";
import { serve, titles } from "../knowledge/support";

const { DOCENT_TEST_LLAMACPP_URL: CHAT_URL, DOCENT_TEST_EMBEDDING_URL: EMBEDDING_URL } =
  process.env;
const LEMONS = "Watering a lemon tree indoors";
const QUESTION = "When do I water a lemon tree?";

// The model may run on a busy processor.
vi.setConfig({ testTimeout: 240_000 });

async function openSite(options) {
  const forum = await openForum();
  onTestFinished(() => forum.close());
  await createTopic(forum, { title: LEMONS, raw: "Water the lemon tree when its soil is dry." });
  await createTopic(forum, { title: "My car will not start", raw: "The battery was flat." });
  const server = await startDocent(forum, { start: false, ...options });
  await server.docent.knowledge.catchUp();
  return { ...server, alice: await server.signIn(await signIn(forum, "alice")) };
}

/** Docent works round many refusals, so a relay notes what the server really said. */
async function openWithChat(outputTokens = 64) {
  const calls = [];
  const LLAMACPP_URL = await serve(async (request) => {
    const body = await request.text();
    const url = CHAT_URL + new URL(request.url).pathname;
    const reply = await fetch(url, { method: "POST", body, signal: request.signal });
    calls.push({ status: reply.status, body: JSON.parse(body) });
    const headers = { "content-type": reply.headers.get("content-type") };
    return new Response(reply.body, { status: reply.status, headers });
  });
  // Whatever the model, it then writes until its cap.
  const parameters = { ignore_eos: true, temperature: 0 };
  const settings = { models: { outputTokens, parameters } };
  return { calls, ...(await openSite({ environment: { LLAMACPP_URL }, settings })) };
}

const meteredBy = ({ store }, purpose: string) =>
  store.db.selectFrom("model_calls").selectAll().where("purpose", "=", purpose).execute();

describe.runIf(CHAT_URL)("llama.cpp", () => {
  test("accepts every default tool, and streams a metered answer with sources", async () => {
    const { alice, calls, docent } = await openWithChat();
    const { status, sources, events } = await alice.ask(QUESTION);
    expect(new Set(calls.map(({ status }) => status))).toEqual(new Set([200]));
    expect(calls[0].body.tools.map((tool) => tool.function.name)).toEqual([
      ...["search_forum", "calculate", "read_topic", "calculate_date"],
      ...["see_picture", "read_pdf", "remaining_quota"],
    ]);
    expect([status, sources[0].title]).toEqual(["done", LEMONS]);
    expect(events.filter(({ type }) => type === "text").length).toBeGreaterThan(1);
    const [metered] = await meteredBy(docent, "answer");
    expect(metered.input_tokens).toBeGreaterThan(500);
    // The server's own count, which an estimate would miss.
    expect(metered.output_tokens).toBe(64);
  });

  test("refuses a prompt past its window, which is trimmed and sent again", async () => {
    const { alice, calls, docent } = await openWithChat();
    await docent.settings.update({ models: { contextTokens: 32_768 } });
    const { conversationId } = await alice.ask(QUESTION);
    // Each digit is a token, three times Docent's estimate. Reading so many for real takes minutes.
    await docent.store.db
      .updateTable("exchanges")
      .set({ answer: "1".repeat(9000) })
      .execute();
    calls.length = 0;
    const { status, events } = await alice.ask("And in winter?", { conversationId });
    const [refused, retried] = calls;
    expect([refused.status, retried?.status, status]).toEqual([400, 200, "done"]);
    expect(JSON.stringify(refused.body)).toContain("1111111111");
    expect(JSON.stringify(retried.body)).not.toContain("1111111111");
    expect(retried.body.messages.at(-1).content).toContain("And in winter?");
    expect(events.filter(({ type }) => type === "text").length).toBeGreaterThan(1);
  });

  test("stops writing when the member presses Stop", async () => {
    const { alice, docent } = await openWithChat(2000);
    const isWriting = async () => {
      const slots = await (await fetch(new URL("/slots", CHAT_URL))).json();
      return slots.some((slot) => slot.is_processing);
    };
    const id = randomUUID();
    const asked = await alice.send("POST", "/exchanges", { id, text: QUESTION });
    for await (const { type } of eventsOf(asked)) if (type === "text") break;
    expect(await isWriting()).toBe(true);

    await alice.call("POST", `/exchanges/${id}/stop`);
    await expect.poll(isWriting, { timeout: 5000 }).toBe(false);
    const { exchange } = (await allEvents(alice.send("GET", `/exchanges/${id}/events`))).at(-1);
    expect(exchange).toMatchObject({ status: "stopped", answer: expect.stringMatching(/\S/) });
    await expect.poll(() => meteredBy(docent, "answer")).toHaveLength(1);
  });
});

test.runIf(EMBEDDING_URL)("llama.cpp's embeddings find by meaning, beside keywords", async () => {
  const environment = { DOCENT_EMBEDDING_URL: EMBEDDING_URL, DOCENT_EMBEDDING_MODEL: "default" };
  const [hybrid, plain] = [await openSite({ environment }), await openSite({})];
  const paraphrase = "automobile engine refuses ignition";
  expect(await titles(plain.docent.knowledge, paraphrase)).toEqual([]);
  expect((await titles(hybrid.docent.knowledge, paraphrase))[0]).toBe("My car will not start");
  expect((await titles(hybrid.docent.knowledge, "soil"))[0]).toBe(LEMONS);
  expect((await meteredBy(hybrid.docent, "index"))[0].input_tokens).toBeGreaterThan(0);
});
