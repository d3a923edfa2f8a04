import { describe, expect, test } from "vitest";
import { type Audience, type Member, VISITORS } from "../../../server/access/audience";
import { Allowance } from "../../../server/discourse/allowance";
import { uploadPath } from "../../../server/discourse/uploads";
import { attachmentsIn } from "../../../server/tools/attachments/list";
import { startScripted } from "../models/harness";
import { pdfOf, pngOf } from "./files";
import { ALICE, openToolbox, STAFF_SOURCE, startSite } from "./harness";

const PNG = pngOf(255);
const PASTED = { url: `data:image/png;base64,${PNG.toString("base64")}`, name: "" };
const SECURE = { url: "upload://secure.png", name: "" };

const FOR_MEMBERS = { url: "upload://members.png", name: "" };
const BOB = { id: 8, username: "bob", groups: [] };
const UPLOADS_KEY = { DOCENT_UPLOADS_KEY: "uploads-key" };
const among = (...members: Member[]) =>
  members.map((member) => ({ kind: "member", member })) as unknown as Audience;

/** A forum with a bucket. Its secure upload belongs to a PM between Alice and the bot. */
async function open(
  { settings, variables, service }: Parameters<typeof openToolbox>[0] = {},
  draftStatus = 200,
) {
  const bucket = await startSite((_request, response) =>
    response.setHeader("content-type", "image/png").end(PNG),
  );
  const forum = await startSite(({ url, headers }, response) => {
    if (url === "/uploads.json")
      response
        .setHeader("content-type", "application/json")
        .end('{"id":1,"short_url":"upload://new.png"}');
    else if (url === "/uploads/short-url/report.pdf") response.end(pdfOf("Revenue rose by 12%."));
    else if (!headers["api-key"]) response.writeHead(404).end();
    else if (url === "/drafts.json") response.writeHead(draftStatus).end();
    else if (url === "/uploads/short-url/members.pdf") response.end(pdfOf("Dues are rising."));
    else if (url === "/uploads/short-url/members.png")
      response.writeHead(302, { location: `${bucket.loopback}/plain` }).end();
    else if (headers["api-username"] === "bob") response.writeHead(403).end();
    else response.writeHead(302, { location: `${bucket.loopback}/file?X-Amz-Signature=1` }).end();
  });
  const model = await startScripted(() => "A red pixel.");
  const toolbox = await openToolbox({
    settings,
    service,
    variables: {
      DISCOURSE_URL: forum.loopback,
      DOCENT_BOT_KEY: "bot-key",
      DOCENT_PROVIDER: "llamacpp",
      LLAMACPP_URL: model.url,
      ...variables,
    },
  });
  return { ...toolbox, bucket, forum, model };
}

test("attachmentsIn finds a post's pictures and PDFs, the last first", () => {
  const raw = `![old|690x388](upload://a1.png) [plan.pdf|attachment](upload://b2.pdf) (12 KB)
    [a page](https://x.example/page) ![](https://x.example/render?id=4) <img src="https://x.example/c.JPG">`;
  expect(attachmentsIn(raw).map(({ url }) => url)).toEqual([
    "https://x.example/c.JPG",
    "https://x.example/render?id=4",
    "upload://b2.pdf",
    "upload://a1.png",
  ]);
});

test.each([
  ["upload://aB3.png", "/uploads/short-url/aB3.png"],
  [`https://cdn.example/original/3X/a/b/${"0".repeat(38)}7b.jpeg`, "/uploads/short-url/1Z.jpeg"],
  [`/secure-uploads/optimized/1X/${"0".repeat(38)}7b_2_690x388.png`, "/uploads/short-url/1Z.png"],
  ["upload://../../admin/users.json", undefined],
  ["https://x.example/c.png", undefined],
])("the forum's path for %s is %s", (address, path) => expect(uploadPath(address)).toBe(path));

describe("see_picture", () => {
  test("shows the model the newest picture, in a metered call", async () => {
    const { conversation, model, charges } = await open();
    const { call } = conversation("What is this?", { attachments: [PASTED, SECURE] });
    expect(await call("see_picture")).toBe("A red pixel.");
    expect(model.requests[0]?.body.messages[1]?.content).toContainEqual({
      type: "image_url",
      image_url: { url: PASTED.url },
    });
    expect(await charges()).toMatchObject([{ purpose: "vision", answer_id: "answer" }]);
  });

  test("opens an upload that any member may have, and keeps the key from the bucket", async () => {
    const { conversation, forum, bucket } = await open();
    await conversation("This?", { attachments: [PASTED, FOR_MEMBERS] }).call("see_picture", {
      picture: 2,
    });
    expect(forum.requests.map(({ key }) => key)).toEqual([undefined, "bot-key"]);
    expect(bucket.requests).toEqual([{ url: "/plain", key: undefined }]);
  });

  test("does not open a secure upload on the strength of the bot's own access", async () => {
    const { conversation, bucket, model } = await open();
    const fields = { asker: BOB, audience: among(BOB), attachments: [SECURE] };
    await expect(conversation("This?", fields).call("see_picture")).rejects.toThrow(
      "secure upload",
    );
    expect([bucket.requests, model.requests]).toEqual([[], []]);
  });

  test("with the uploads key, opens a secure upload only if every reader may", async () => {
    const { conversation, bucket } = await open({ variables: UPLOADS_KEY });
    const see = (audience: Audience, allowance = new Allowance(5)) =>
      conversation("This?", { audience, allowance, attachments: [SECURE] }).call("see_picture");
    for (const audience of [among(BOB), among(ALICE, BOB), among(BOB, ALICE)])
      await expect(see(audience)).rejects.toThrow("keeps it from you");
    await expect(see(among(ALICE, BOB), new Allowance(1))).rejects.toThrow("keeps it from you");
    const withGroup: Audience = [...among(ALICE), { kind: "group", group: "support" }];
    for (const audience of [VISITORS, withGroup, [{ kind: "category", categoryId: 4 }] as const])
      await expect(see(audience)).rejects.toThrow("secure upload");
    expect(bucket.requests).toEqual([]);
    expect(await see(among(ALICE))).toBe("A red pixel.");
    expect(bucket.requests).toEqual([{ url: "/file?X-Amz-Signature=1", key: undefined }]);
  });

  test("does not use the key for an upload that only a source names", async () => {
    const { conversation, forum } = await open();
    const { call, evidence } = conversation();
    await expect(call("see_picture", { picture: SECURE.url })).rejects.toThrow("no such picture");
    evidence.allowAddressesIn(SECURE.url);
    await expect(call("see_picture", { picture: SECURE.url })).rejects.toThrow("keeps it from you");
    expect(forum.requests.map(({ key }) => key)).toEqual([undefined]);
  });

  test("fetches a hot-linked picture through the guard, and gives the model no choice once it holds private text", async () => {
    const { conversation, bucket, settings } = await open();
    const attachments = [
      `${bucket.url}/a.png`,
      `${bucket.url}/b.png`,
      `${bucket.loopback}/c.png`,
    ].map((url) => ({ url, name: "" }));
    const see = (picture: number, sources = [STAFF_SOURCE]) => {
      const { call, evidence } = conversation("This?", { attachments, audience: VISITORS });
      evidence.add(sources);
      evidence.allowAddressesIn(attachments[1]!.url);
      return call("see_picture", { picture });
    };
    await see(1);
    await expect(see(2)).rejects.toThrow("To keep private text private");
    await expect(see(3, [])).rejects.toThrow("not on the public internet");
    await settings.update({ tools: { hotLinks: false } });
    await expect(see(1)).rejects.toThrow("other sites");
    expect(bucket.requests).toHaveLength(1);
  });

  test("says so when the model cannot see", async () => {
    const { conversation, model } = await open();
    model.reply(() => ({ status: 500, error: "image input is not supported" }));
    await expect(
      conversation("This?", { attachments: [PASTED] }).call("see_picture"),
    ).rejects.toThrow("could not look");
    expect(model.requests).toHaveLength(1);
  });
});

test("read_pdf makes the newest PDF a source", async () => {
  const { conversation, forum } = await open();
  const { call, evidence } = conversation("Summarise", {
    attachments: [PASTED, { url: "upload://report.pdf", name: "Q3.pdf" }],
  });
  expect(await call("read_pdf")).toContain("Revenue rose by 12%.");
  expect(evidence.items).toMatchObject([
    { title: "Q3.pdf", url: `${forum.loopback}/uploads/short-url/report.pdf` },
  ]);
});

test("read_pdf does not read out in public a PDF that visitors cannot download", async () => {
  const { conversation } = await open();
  const attachments = [{ url: "upload://members.pdf", name: "" }];
  const read = (audience: Audience) =>
    conversation("Summarise", { audience, attachments }).call("read_pdf");
  expect(await read(among(BOB))).toContain("Dues are rising.");
  await expect(read(VISITORS)).rejects.toThrow("keeps it from you");
});

describe("painting", () => {
  const refuse = (message: string, code?: string) =>
    Response.json({ error: { message, code } }, { status: 400 });

  /** OpenAI's Images API, with its refusals. */
  async function service(request: Request): Promise<unknown> {
    const isEdit = request.url === "https://api.openai.com/v1/images/edits";
    const fields = isEdit ? Object.fromEntries(await request.formData()) : await request.json();
    const known = ["model", "prompt", "size", "quality", "image"];
    if (!fields.model || Object.keys(fields).some((name) => !known.includes(name)))
      return refuse("Bad parameter.");
    if (isEdit && fields.image.type !== "image/png") return refuse("Unsupported mimetype.");
    if (fields.prompt === "gore") return refuse("Rejected.", "moderation_blocked");
    return {
      data: [{ b64_json: PNG.toString("base64") }],
      usage: { input_tokens: 10, output_tokens: 1000 },
    };
  }
  const openPainter = (budget = {}, draftStatus?: number) =>
    open(
      {
        service,
        variables: { OPENAI_API_KEY: "k" },
        settings: { budget, tools: { painting: { enabled: true } } },
      },
      draftStatus,
    );

  test.each(["paint_picture", "edit_picture"])(
    "%s is metered, uploaded and shown, twice an answer at most",
    async (name) => {
      const { conversation, charges, forum } = await openPainter();
      const { call, shown, evidence } = conversation("Draw a cat", { attachments: [PASTED] });
      await call(name, { prompt: "a cat" });
      expect(shown).toEqual([
        `![A picture made by AI](upload://new.png)\n[Open the picture](${forum.loopback}/uploads/short-url/new.png)`,
      ]);
      expect(evidence.hasAddress("upload://new.png")).toBe(true);
      expect(await charges()).toMatchObject([{ purpose: "picture", micro_dollars: 30_080 }]);
      await call(name, { prompt: "a cat" });
      await expect(call(name, { prompt: "a cat" })).rejects.toThrow("any more pictures");
    },
  );

  test("saves a draft only for a picture that is not posted, and shows it even if that fails", async () => {
    const { conversation, forum } = await openPainter({}, 403);
    await conversation("Draw", { isPosted: true }).call("paint_picture", { prompt: "a cat" });
    const { call, shown } = conversation("Draw");
    await call("paint_picture", { prompt: "a cat" });
    expect(forum.requests.map(({ url }) => url)).toEqual([
      "/uploads.json",
      "/uploads.json",
      "/drafts.json",
    ]);
    expect(shown).toHaveLength(1);
  });

  test("costs nothing when it is refused", async () => {
    const { conversation, charges } = await openPainter();
    await expect(conversation().call("paint_picture", { prompt: "gore" })).rejects.toThrow(
      "refused to paint",
    );
    expect(await charges()).toMatchObject([{ micro_dollars: 0 }]);
  });

  test("tells staff of a refused key", async () => {
    const { conversation, alerts } = await open({
      service: () => Response.json({ error: { message: "Incorrect API key" } }, { status: 401 }),
      variables: { OPENAI_API_KEY: "k" },
      settings: { tools: { painting: { enabled: true } } },
    });
    await expect(conversation().call("paint_picture", { prompt: "a cat" })).rejects.toThrow();
    expect(alerts).toEqual([["bad_key", "OpenAI"]]);
  });

  test("by the chat model's provider takes any words, whoever the fallback is", async () => {
    const { conversation } = await open({
      service,
      variables: { DOCENT_PROVIDER: "openai", OPENAI_API_KEY: "k", DEEPSEEK_API_KEY: "k" },
      settings: {
        models: { fallback: { provider: "deepseek" } },
        tools: { painting: { enabled: true } },
      },
    });
    const { call, shown } = conversation("Draw it", { hasHistory: true });
    await call("paint_picture", { prompt: "a red boat" });
    expect(shown).toHaveLength(1);
  });

  test("sends nothing past the budget, and no private text to a second provider", async () => {
    const { conversation, sent } = await openPainter({ dailyDollars: 0.1 });
    const { call, evidence } = conversation("Draw a cat");
    await expect(call("paint_picture", { prompt: "cat" })).rejects.toMatchObject({
      code: "budget_spent",
    });
    evidence.add([STAFF_SOURCE]);
    await expect(call("paint_picture", { prompt: "CANARY-7" })).rejects.toThrow(
      "To keep private text private",
    );
    expect(sent).toEqual([]);
  });
});
