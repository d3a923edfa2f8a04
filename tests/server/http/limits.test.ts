import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Slots } from "../../../server/panel/slots";
import type { PanelClient } from "../../support/docent";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
let alice: PanelClient;
beforeEach(async () => {
  stage = await openStage({ start: false });
  alice = await stage.panelOf("alice");
});
afterEach(() => (vi.useRealTimers(), stage.forum.close()));

const question = (fields = {}) => ({ id: randomUUID(), text: "What is this?", ...fields });
const refusalOf = ({ status, body }) => [status, body.error?.code];

test("a member's requests are limited for the rest of the minute, and nobody else's", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  for (let n = 0; n < 300; n++) expect((await alice.call("GET", "/quota")).status).toBe(200);
  const refused = await alice.send("GET", "/quota");
  expect([refused.status, (await refused.json()).error.code]).toEqual([429, "too_fast"]);
  expect(refused.headers.get("retry-after")).toBe(new Date(Date.now() + 60_000).toUTCString());
  expect((await (await stage.panelOf("bob")).call("GET", "/quota")).status).toBe(200);

  vi.setSystemTime(Date.now() + 60_000);
  expect((await alice.call("GET", "/quota")).status).toBe(200);
});

test("a member cannot keep more than 16 requests waiting", async () => {
  const leaving = new AbortController();
  const waiting = Array.from({ length: 17 }, () =>
    alice.send("GET", "/topics/1/live", undefined, leaving.signal),
  );
  expect((await Promise.race(waiting)).status).toBe(429);
  leaving.abort();
  await Promise.allSettled(waiting);
  await stage.until(async () => (await alice.call("GET", "/quota")).status === 200);
});

test("questions about missing topics cannot use up the forum's keyed calls", async () => {
  const refusals = [];
  for (let topicId = 9000; topicId < 9007; topicId++) {
    refusals.push(refusalOf(await alice.call("POST", "/exchanges", question({ topicId }))));
  }
  expect(refusals).toEqual([
    ...Array(5).fill([404, "topic_not_found"]),
    ...Array(2).fill([429, "too_fast"]),
  ]);
  expect((await alice.call("GET", "/conversations")).status).toBe(200);
});

test("a member has three answers in progress at most", async () => {
  stage.model.reply(() => ({ text: "First ", then: "stall" }));
  for (let n = 0; n < 3; n++) {
    expect((await alice.send("POST", "/exchanges", question())).ok).toBe(true);
  }
  expect(refusalOf(await alice.call("POST", "/exchanges", question()))).toEqual([409, "busy"]);
});

test("a conversation holds 500 exchanges, and the next is refused at no cost", async () => {
  const { conversationId } = await alice.ask("What is this?");
  await stage.server.docent.store.db.updateTable("exchanges").set({ position: 499 }).execute();
  expect((await alice.ask("And this?", { conversationId })).status).toBe("done");
  const { body: quota } = await alice.call("GET", "/quota");

  const refused = await alice.call("POST", "/exchanges", question({ conversationId }));
  expect(refusalOf(refused)).toEqual([409, "conversation_full"]);
  expect((await alice.call("GET", "/quota")).body).toEqual(quota);
  expect((await alice.ask("And in a new one?")).status).toBe("done");
});

test("a process that is writing 1,500 answers refuses the next", async () => {
  const slots = new Slots(stage.server.docent);
  const endless = { broadcast: { feed: () => () => undefined }, finished: new Promise(() => {}) };
  const fill = (memberId) =>
    slots.fill({ id: randomUUID(), conversationId: randomUUID(), memberId }, async () => endless);
  for (let memberId = 1; memberId <= 1500; memberId++) await fill(memberId);
  await expect(fill(1501)).rejects.toMatchObject({ code: "overloaded" });
});

test("a connection still serves after a body that was too large", async () => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const post = async (path, body) => {
    const sent = request(stage.server.url + path, { method: "POST", agent }).end(body);
    const [response] = await once(sent, "response");
    await once(response.resume(), "end");
    return response.statusCode;
  };
  expect(await post("/api/session", "x".repeat(300_000))).toBe(413);
  expect(await post("/api/session/request", "")).toBe(200);
});

test.each([
  ["/api/session", 129],
  ["/api/exchanges", 6201],
  ["/webhook", 1025],
])("a body to %s is refused past its limit, though it names no length", async (path, kilobytes) => {
  const response = await fetch(stage.server.url + path, {
    method: "POST",
    headers: { authorization: `Bearer ${alice.session.token}` },
    body: ReadableStream.from(Array(kilobytes).fill(new Uint8Array(1024))),
    duplex: "half",
  });
  expect([response.status, (await response.json()).error.code]).toEqual([413, "too_large"]);
});
