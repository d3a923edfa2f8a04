import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { fetchPublic, isPublicAddress } from "../../../server/tools/web/address-guard";
import { readDocument } from "../../../server/tools/web/document-text";
import { pdfOf } from "./files";
import { network, openToolbox, startSite } from "./harness";

async function read(url: string, part?: number): Promise<string> {
  const { conversation } = await openToolbox({ settings: { tools: { pageReader: "direct" } } });
  return conversation(`Read ${url} please`).call("read_page", { url, part });
}

const serving = (type: string, body: string | Buffer, headers = {}) =>
  startSite((_request, response) =>
    response.writeHead(200, { "content-type": type, ...headers }).end(body),
  );

describe("the address guard", () => {
  test("knows the ranges that are not the public internet", () => {
    const inner = [
      ...[
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "127.0.0.1",
        "169.254.1.1",
        "172.16.0.1",
        "192.168.1.1",
        "198.18.0.1",
      ],
      ...[
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::a00:1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
      ],
      ...["fc00::1", "fe80::1", "fec0::1"],
    ];
    expect(inner.filter(isPublicAddress)).toEqual([]);
    expect(["93.184.216.34", "::ffff:93.184.216.34", "2606:4700::1"].every(isPublicAddress)).toBe(
      true,
    );
  });

  test.each(["127.0.0.1", "2130706433", "0x7f.1", "intranet.test"])(
    "refuses %s, also after a redirect",
    async (host) => {
      const inner = await serving("text/plain", "secret");
      const target = `http://${host}:${inner.port}/`;
      const outer = await startSite((_request, response) =>
        response.writeHead(302, { location: target }).end(),
      );
      await expect(read(target)).rejects.toThrow("not on the public internet");
      await expect(read(outer.url)).rejects.toThrow("not on the public internet");
      expect([outer.requests.length, inner.requests.length]).toEqual([1, 0]);
    },
  );

  test("refuses loopback when nothing is injected", async () => {
    const site = await serving("text/plain", "secret");
    const options = { limit: 100, signal: AbortSignal.timeout(5000) };
    await expect(fetchPublic(site.loopback, options)).rejects.toThrow("not on the public internet");
    expect(site.requests).toEqual([]);
  });

  test("connects to the address that it checked, without asking again", async () => {
    const site = await serving("text/plain", "fine");
    const asked: string[] = [];
    const lookup = (host: string) => (asked.push(host), network.lookup(host));
    const options = {
      limit: 100,
      signal: AbortSignal.timeout(5000),
      network: { ...network, lookup },
    };
    expect((await fetchPublic(site.url, options)).bytes.toString()).toBe("fine");
    expect(asked).toEqual(["public.test"]);
  });

  test.each([
    ["/again", "redirects too often"],
    ["data:text/plain,hello", "Only plain http"],
  ])("gives up on a redirect to %s", async (location, message) => {
    const site = await startSite((_request, response) =>
      response.writeHead(301, { location }).end(),
    );
    await expect(read(site.url)).rejects.toThrow(message);
  });

  test("counts bytes after decompression", async () => {
    const site = await serving("text/plain", gzipSync(Buffer.alloc(30e6)), {
      "content-encoding": "gzip",
    });
    await expect(read(site.url)).rejects.toThrow("larger than 10 MB");
  });
});

describe("read_page", () => {
  test("gives a page's article and tables, without its scripts and menus", async () => {
    const article = `<p>${"The server listens on one port, which you can change. ".repeat(20)}</p>`;
    const table =
      "<table><tr><th>Plan</th><th>Price</th></tr><tr><td>Team</td><td>12</td></tr></table>";
    const html = `<!doctype html><html><head><title>Ports</title><script>track()</script></head><body><nav><a href="/">Menu</a></nav><article>${article}${table}</article></body></html>`;
    const text = await read((await serving("text/html", html)).url);
    expect(text).toMatch(/\[1\] Ports.*one port.*Team \| 12/s);
    expect(text).not.toMatch(/track|Menu/);
  });

  test("reads a page in the encoding that it declares", async () => {
    const html = Buffer.concat([
      Buffer.from('<meta charset="gbk"><p>'),
      Buffer.from("c3dcc2eb", "hex"),
    ]);
    expect(await read((await serving("text/html", html)).url)).toContain("密码");
  });

  test("reads a PDF", async () => {
    expect(await read((await serving("application/pdf", pdfOf("One", "Two"))).url)).toContain(
      "One\n> Two",
    );
  });

  test("gives a long text in parts that leave nothing out", async () => {
    const text = "word 好😀 ".repeat(400);
    const { url } = await serving("text/plain; charset=utf-8", text);
    const parts = [await read(url), await read(url, 2), await read(url, 3)];
    expect(parts[0]).toContain("Part 1 of 3");
    expect(parts.map((part) => part.split("\n> ").at(-1)).join("")).toBe(text);
    await expect(read(url, 4)).rejects.toThrow("The last part is 3");
  });

  test.each([
    ["application/zip", "PK", "application/zip is not"],
    ["application/pdf", "not a PDF", "cannot be read"],
    ["text/html", "<html><body><script>render()</script></body></html>", "no text"],
  ])("explains why it cannot read %s", async (type, body, message) => {
    await expect(read((await serving(type, body)).url)).rejects.toThrow(message);
  });
});

test("no more than eight files wait to be parsed", async () => {
  const file = { type: "text/html", bytes: Buffer.from("<p>Hello</p>") };
  const stop = new AbortController();
  const waiting = Promise.allSettled(
    Array.from({ length: 8 }, () => readDocument(file, stop.signal)),
  );
  await expect(readDocument(file, stop.signal)).rejects.toThrow("Too many files");
  stop.abort();
  await waiting;
  expect((await readDocument(file, new AbortController().signal)).text).toContain("Hello");
});
