import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { leanFetch } from "../../server/lean-fetch";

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
  const echoed = await (await leanFetch(url, { method: "POST", body })).formData();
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
