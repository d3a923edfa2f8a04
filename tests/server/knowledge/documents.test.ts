import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { silentForum } from "./forum-support";
import { fileWith, memberOf, search, serve, startEmbeddings, titles } from "./support";

const EVERYONE = { groupNames: ["everyone"] };

async function open(variables = {}) {
  const { knowledge } = await (await silentForum()).open(variables);
  await knowledge.catchUp();
  return { knowledge, documents: knowledge.documents };
}

const pdf = (text: string) => `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 600]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length ${text.length + 30}>> stream
BT /F 12 Tf 10 500 Td (${text}) Tj ET
endstream endobj
trailer <</Root 1 0 R>>`;

const html = (title: string, body: string) =>
  `<html><head><title>${title}</title><script>let walrus</script></head><body><nav>walrus</nav><p>${body}</p></body></html>`;

test.each([
  ["guide.MD", "\ufeff# Kiwi guide\r\n\r\nPeel a kiwi.", "Kiwi guide"],
  ["guide.md", '---\r\ntitle: "Kiwi guide"\r\nlayout: walrus\r\n---\r\nPeel a kiwi.', "Kiwi guide"],
  ["notes.txt", "Peel a kiwi.", "notes.txt"],
  ["page.html", html("Fruit &amp; more", "Peel a <b>kiwi</b>."), "Fruit & more"],
  ["paper.pdf", pdf("Peel a kiwi."), "paper.pdf"],
])("%s is searched by its text", async (name, content, title) => {
  const { knowledge, documents } = await open();
  await documents.add(await fileWith(content, name), EVERYONE);
  expect(await search(knowledge, "kiwi")).toMatchObject([
    { title, url: "", text: expect.stringContaining("Peel a kiwi.") },
  ]);
  expect(await search(knowledge, "walrus")).toEqual([]);
});

test("a document reaches only its audience, and can be updated and removed", async () => {
  const { knowledge, documents } = await open((await startEmbeddings()).variables);
  const file = await fileWith(`${"Filler text. ".repeat(3000)}Call the doctor.`, "plan.txt");
  const { id } = await documents.add(file, {
    groupNames: ["Board", " staff"],
    url: "https://example.com/plan",
  });
  const board = { audience: memberOf("board") };
  expect(await titles(knowledge, "doctor")).toEqual([]);
  expect(
    await titles(knowledge, "doctor", { audience: [...memberOf("board"), ...memberOf("other")] }),
  ).toEqual([]);
  expect((await search(knowledge, "doctor", board))[0]).toMatchObject({
    url: "https://example.com/plan",
    origin: { kind: "document", documentId: id, groups: ["board", 3] },
  });

  await writeFile(file, "Sell the car.");
  await documents.add(file, EVERYONE);
  await knowledge.catchUp();
  expect(await titles(knowledge, "doctor", board)).toEqual([]);
  expect(await titles(knowledge, "automobile")).toEqual(["plan.txt"]);
  expect(await documents.list()).toEqual([
    { id, location: file, groupNames: ["everyone"], pages: 1 },
  ]);

  await documents.remove(String(id));
  expect([await titles(knowledge, "car"), await documents.list()]).toEqual([[], []]);
  await expect(documents.remove(file)).rejects.toThrow(/There is no document/);
});

test("a site map adds its own host's pages, and keeps one that is down for a while", async () => {
  const { knowledge, documents } = await open();
  const statuses: Record<string, number> = {};
  let strayed = false;
  const other = await serve(() => ((strayed = true), new Response("kiwi")));
  const site: string = await serve((request) => {
    const path = new URL(request.url).pathname;
    const pages = [`${site}/a`, `${site}/b`, `${site}/c`, other].map(
      (url) => `<url><loc>${url}</loc></url>`,
    );
    const xml = {
      "/sitemap.xml": `<sitemapindex><sitemap><loc>${site}/pages.xml</loc></sitemap></sitemapindex>`,
      "/pages.xml": `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${pages.join("")}</urlset>`,
    }[path];
    const headers = { "content-type": xml ? "application/xml" : "text/html; charset=utf-8" };
    return new Response(xml ?? html(path, "kiwi"), { headers, status: statuses[path] });
  });
  expect(await documents.add(`${site}/sitemap.xml`, EVERYONE)).toMatchObject({
    pages: 3,
    skipped: [expect.stringContaining(other)],
  });
  Object.assign(statuses, { "/b": 404, "/c": 503 });
  await documents.add(`${site}/sitemap.xml`, EVERYONE);
  expect((await search(knowledge, "kiwi")).map(({ url }) => url).sort()).toEqual([
    `${site}/a`,
    `${site}/c`,
  ]);
  expect(strayed).toBe(false);
});

test.each([
  ["old.txt", Buffer.from("caf\u00e9 au lait", "latin1"), /save it as UTF-8/],
  ["wide.txt", Buffer.from("text", "utf16le"), /save it as UTF-8/],
  ["empty.md", " \n", /holds no text/],
  ["scan.pdf", pdf(""), /needs OCR/],
  ["broken.pdf", "not a PDF", /broken.pdf: Invalid PDF/],
  ["letter.docx", "PK", /\.docx is not Markdown/],
  ["feed.xml", "<rss></rss>", /not a site map/],
])("%s is refused with its cause", async (name, content, message) => {
  const { documents } = await open();
  await expect(documents.add(await fileWith(content, name), EVERYONE)).rejects.toThrow(message);
  expect(await documents.list()).toEqual([]);
});
