import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { leanFetch } from "../../server/lean-fetch";
import { readBody } from "../../server/reply-body";

async function serving(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const packed = (bytes) =>
  serving((_, response) => response.setHeader("content-encoding", "gzip").end(gzipSync(bytes)));

test("a packed reply is unpacked, up to a limit", async () => {
  expect(await (await leanFetch(await packed("你好"))).text()).toBe("你好");
  const bomb = await leanFetch(await packed(Buffer.alloc(65 * 2 ** 20)));
  await expect(bomb.text()).rejects.toThrow("larger than 64 MB");
});

test("long replies over TLS come whole on one connection, though they are read late", async () => {
  const making = "req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout - -out -";
  const pem = execFileSync("openssl", making.split(" "), { stdio: "pipe" });
  const text = randomBytes(1_000_000).toString("hex");
  const sockets = new Set();
  const server = createSecureServer({ key: pem, cert: pem }, (request, response) => {
    sockets.add(request.socket);
    if (request.url === "/") response.end(text);
    else response.setHeader("content-encoding", "gzip").end(gzipSync(text));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `https://localhost:${server.address().port}`;
  await expect(leanFetch(url)).rejects.toThrow(/self.signed/);

  vi.stubEnv("NODE_TLS_REJECT_UNAUTHORIZED", "0");
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const path of ["/", "/packed", "/"]) {
    const reply = await leanFetch(url + path);
    await sleep(50);
    expect((await reply.text()) === text).toBe(true);
  }
  expect(sockets.size).toBe(1);
});

test("a reply without a body frees its connection unread, and is not unpacked", async () => {
  const sockets = new Set();
  const url = await serving((request, response) => {
    sockets.add(request.socket);
    response.writeHead(204, { "content-encoding": "gzip" }).end();
  });
  const unread = await leanFetch(url);
  await sleep(0);
  expect([await (await leanFetch(url)).text(), await unread.text()]).toEqual(["", ""]);
  expect(sockets.size).toBe(1);
});

test("a redirect is not followed", async () => {
  const url = await serving((_, response) => response.writeHead(307, { location: "/x" }).end());
  const response = await leanFetch(url);
  expect([response.status, response.headers.get("location")]).toEqual([307, "/x"]);
});

test("a form arrives with its file", async () => {
  const url = await serving((request, response) => {
    request.pipe(response.setHeader("content-type", request.headers["content-type"]));
  });
  const body = new FormData();
  body.set("file", new File(["contents"], "a.txt"));
  const reply = await leanFetch(url, { method: "POST", body });
  const echoed = await new Response(reply.body, reply).formData();
  expect(await echoed.get("file").text()).toBe("contents");
});

test("a reply that is cut off or aborted is an error, never a shorter text", async () => {
  const url = await serving((request, response) => {
    response.write("half", () => request.url === "/cut" && response.destroy());
  });
  await expect(leanFetch(`${url}/cut`).then((it) => it.text())).rejects.toThrow();
  const stop = new AbortController();
  const text = (await leanFetch(url, { signal: stop.signal })).text();
  stop.abort();
  await expect(text).rejects.toThrow();
});

test("streams that share one read buffer lose nothing, and leave their connections usable", async () => {
  const lines = Array.from({ length: 30 }, (_, n) => `${n}\n`);
  const [responses, sockets] = [[], new Set()];
  const url = await serving((request, response) => {
    sockets.add(request.socket);
    if (request.url === "/again") response.end("again");
    else {
      responses.push(response);
      response.flushHeaders();
    }
  });
  const crowd = await Promise.all(Array.from({ length: 120 }, () => leanFetch(url)));
  const reading = crowd.map(async (response) => {
    let text = "";
    await readBody(response, (bytes) => void (text += bytes));
    return text;
  });
  for (const line of lines) {
    for (const response of responses) response.write(line);
    await sleep(2);
  }
  for (const response of responses) response.end();
  expect(new Set(await Promise.all(reading))).toEqual(new Set([lines.join("")]));

  await Promise.all(crowd.map(async () => (await leanFetch(`${url}/again`)).text()));
  expect(sockets.size).toBe(120);
});

test("streams that are cut or aborted fail, and the others go on", async () => {
  const responses = new Map();
  const url = await serving((request, response) => {
    responses.set(Number(request.url.slice(1)), response);
    response.flushHeaders();
  });
  const stops = Array.from({ length: 150 }, () => new AbortController());
  const crowd = await Promise.all(
    stops.map(({ signal }, n) => leanFetch(`${url}/${n}`, { signal })),
  );
  const reading = crowd.map(async (response, n) => {
    const ends = [
      () => stops[n].abort(),
      () => responses.get(n).destroy(),
      () => responses.get(n).end("b"),
    ];
    let text = "";
    await readBody(response, (bytes) => {
      if (!text) setImmediate(ends[n % 3]);
      text += bytes;
    });
    return text;
  });
  for (const response of responses.values()) response.write("a");
  expect(await Promise.all(reading.map((text) => text.catch(() => "failed")))).toEqual(
    crowd.map((_, n) => (n % 3 === 2 ? "ab" : "failed")),
  );
});

test("a reader that has enough need not wait for the end, which is cut off if it never comes", async () => {
  let closed;
  const url = await serving((_, response) => {
    closed = once(response, "close");
    response.write("all");
  });
  await readBody(await leanFetch(url), () => true);
  await expect(closed).resolves.toEqual([]);
});
