import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { LocalEmbedder } from "../../../server/models/embeddings/local-embedder";
import { downloadModel } from "../../../server/models/embeddings/model-files";
import { emptyBase, libraryOf, serve, temporaryFolder, titles } from "./support";

/** One field of a protocol buffer. Every number and length here is below 16,384. */
function field(number: number, ...parts: (number | string | Buffer)[]): Buffer {
  const varint = (value: number) => (value < 128 ? [value] : [(value & 127) | 128, value >> 7]);
  if (typeof parts[0] === "number") return Buffer.from([number << 3, ...varint(parts[0])]);
  const body = Buffer.concat(parts.map((part) => Buffer.from(part as string)));
  return Buffer.concat([Buffer.from([(number << 3) | 2, ...varint(body.length)]), body]);
}

const VECTORS = { "[UNK]": [0, 0], car: [1, 0], automobile: [1, 0], doctor: [0, 1] };

/** An ONNX model that only looks each token up in a table. */
function lookUpModel() {
  const value = (name: string, type: number) => [
    field(1, name),
    field(2, field(1, field(1, type))),
  ];
  const table = Buffer.from(new Float32Array(Object.values(VECTORS).flat()).buffer);
  const graph = [
    field(1, field(1, "table"), field(1, "input_ids"), field(2, "states"), field(4, "Gather")),
    field(2, "toy"),
    field(5, field(1, 4), field(1, 2), field(2, 1), field(8, "table"), field(9, table)),
    field(11, ...value("input_ids", 7)),
    field(12, ...value("states", 1)),
  ];
  return Buffer.concat([field(1, 8), field(7, ...graph), field(8, field(2, 13))]);
}

const FILES: Record<string, string | Buffer> = {
  "onnx/model.onnx": lookUpModel(),
  "tokenizer_config.json": JSON.stringify({ model_max_length: 4 }),
  "tokenizer.json": JSON.stringify({
    added_tokens: [],
    normalizer: { type: "Lowercase" },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: null,
    decoder: null,
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      vocab: Object.fromEntries(Object.keys(VECTORS).map((token, id) => [token, id])),
    },
  }),
};

test("a model in a folder embeds in this process", async () => {
  const folder = await temporaryFolder();
  for (const [name, content] of Object.entries(FILES)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  const base = await emptyBase({ DOCENT_EMBEDDING_MODEL: folder });
  const library = await libraryOf(
    [
      ["Car", "For sale"],
      ["Doctor", "Wanted"],
    ],
    base,
  );
  expect(await titles(library, "automobile")).toEqual(["Car"]);
  expect(process.env.ORT_DISABLE_TELEMETRY).toBe("1");
});

test("a model from a hub is downloaded once, and long texts are cut to its limit", async () => {
  let requests = 0;
  const hub = await serve((request) => {
    requests++;
    const content = FILES[request.url.split("/owner/toy/resolve/main/")[1] ?? ""];
    return content
      ? new Response(new Uint8Array(Buffer.from(content)))
      : new Response(null, { status: 404 });
  });
  const folder = await temporaryFolder();
  const embedder = new LocalEmbedder("toy", downloadModel("owner/toy", folder, hub));
  onTestFinished(() => embedder.close());
  const [vector] = await embedder.embed(["car car car car car doctor"], { purpose: "index" });
  expect([...vector!]).toEqual([3, 1]);
  requests = 0;
  await downloadModel("owner/toy", folder, hub)();
  expect(requests).toBe(0);
  await expect(downloadModel("owner/none", folder, hub)()).rejects.toThrow(
    /not an ONNX embedding model/,
  );
});

test.each([
  ["./no-such-folder", /There is no model folder/],
  [import.meta.dirname, /has no onnx\/model_quantized.onnx/],
  ["hf:../up", /does not name a model/],
])("the model %s is refused", async (name, message) => {
  await expect(
    libraryOf([["A", "b"]], await emptyBase({ DOCENT_EMBEDDING_MODEL: name })),
  ).rejects.toThrow(message);
});
