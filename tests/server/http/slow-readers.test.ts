import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import { expect, onTestFinished, test, vi } from "vitest";
import { Broadcast } from "../../../server/answers/broadcast";
import { eventStream } from "../../../server/http/event-stream";
import { listen } from "../../../server/http/listen";
import { allEvents } from "../../support/docent";

/** More than the system's own buffers take. */
const FLOOD = "x".repeat(24 * 2 ** 20);

async function serving(handle, patienceMs?: number) {
  const server = await listen(new Hono().all("/", handle).fetch, "127.0.0.1", 0, patienceMs);
  onTestFinished(() => server.close());
  return server.port;
}

const responseFrom = async (port) => (await once(get(`http://127.0.0.1:${port}`), "response"))[0];

test("a stalled reader is written nothing more, holds nobody up, and later gets all in one piece", async () => {
  const broadcast = new Broadcast(() => ({ type: "snapshot" }), 8);
  const port = await serving((c) => eventStream(c, broadcast.feed));
  const stalled = await responseFrom(port);
  const prompt = allEvents(new Response(await responseFrom(port)));

  broadcast.emit({ type: "text", delta: FLOOD });
  await vi.waitUntil(() => stalled.readableLength >= stalled.readableHighWaterMark, 20_000);
  const words = Array.from({ length: 20_000 }, (_, n) => ` ${n}`);
  for (const delta of words) {
    broadcast.emit({ type: "text", delta });
    await nextTurn();
  }
  broadcast.end({ type: "end" });

  const deltasOf = (events) => events.flatMap((event) => event.delta ?? []).slice(1);
  expect(deltasOf(await prompt).join("")).toBe(words.join(""));
  const late = await allEvents(new Response(stalled));
  expect(deltasOf(late)).toEqual([words.join("")]);
  expect(late.at(-1)).toEqual({ type: "end" });
});

test("a stream whose reader stays stalled is dropped, and leaves the answer", async () => {
  const leave = vi.fn();
  const feed = (listener) => (listener.send({ type: "text", delta: FLOOD }), leave);
  await responseFrom(await serving((c) => eventStream(c, feed), 300));
  await vi.waitFor(() => expect(leave).toHaveBeenCalled(), 10_000);
});

test("a stalled reader is also dropped from a stream that was pipelined behind another", async () => {
  const leave = vi.fn();
  const feeds = [
    (listener) => (setTimeout(listener.close, 50), () => undefined),
    (listener) => (listener.send({ type: "text", delta: FLOOD }), leave),
  ];
  const socket = connect(await serving((c) => eventStream(c, feeds.shift()), 300), "127.0.0.1");
  onTestFinished(() => socket.destroy());
  socket
    .on("error", () => undefined)
    .write("GET / HTTP/1.1\r\nhost: docent.test\r\n\r\n".repeat(2));
  await vi.waitFor(() => expect(leave).toHaveBeenCalled(), 5000);
});

test("a reader that sips at a finished reply is dropped", async () => {
  const response = await responseFrom(await serving((c) => c.text(FLOOD), 1000));
  const sipping = setInterval(() => response.read(), 10);
  onTestFinished(() => clearInterval(sipping));
  await expect(once(response, "end")).rejects.toThrow("aborted");
});

test("a reply that we are slow to begin still arrives", async () => {
  const port = await serving((c) => sleep(600).then(() => c.text("Late")), 200);
  expect((await responseFrom(port)).statusCode).toBe(200);
});

test("a request that trickles in is refused", async () => {
  const port = await serving(async (c) => c.text(await c.req.text().catch(() => "")), 500);
  const socket = connect(port, "127.0.0.1").on("error", () => undefined);
  socket.write("POST / HTTP/1.1\r\nhost: docent.test\r\ncontent-length: 100000\r\n\r\n");
  const trickling = setInterval(() => socket.write("x"), 20);
  onTestFinished(() => clearInterval(trickling));
  expect(String(await once(socket, "data"))).toContain("408 Request Timeout");
});
