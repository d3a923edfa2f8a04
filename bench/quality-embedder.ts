import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Embedder } from "../server/models/embeddings/embedder";
import { LocalEmbedder } from "../server/models/embeddings/local-embedder";
import { modelInFolder } from "../server/models/embeddings/model-files";
import { packagePath } from "../server/package-root";

const HASH_BYTES = 16;

/** A local model whose vectors are kept in tmp/bench, since a corpus takes minutes to embed. */
export async function rememberingEmbedder(folder: string, mostTokens?: number): Promise<Embedder> {
  const { name, files } = modelInFolder(folder);
  const cacheFolder = packagePath("tmp", "bench");
  mkdirSync(cacheFolder, { recursive: true });
  const file = join(cacheFolder, `${name} ${mostTokens ?? "whole"}`.replace(/\W+/g, "-"));
  if (mostTokens) {
    const config = JSON.parse(readFileSync(files.tokenizerConfig, "utf8")) as object;
    files.tokenizerConfig = `${file}.json`;
    writeFileSync(
      files.tokenizerConfig,
      JSON.stringify({ ...config, model_max_length: mostTokens }),
    );
  }
  const model = new LocalEmbedder(name, () => Promise.resolve(files));
  const [sample] = await model.embed(["test"], { purpose: "index" });
  const recordBytes = HASH_BYTES + sample!.byteLength;
  const stored = new Uint8Array(existsSync(file) ? readFileSync(file) : []);
  const known = new Map<string, Float32Array>();
  for (let at = 0; at + recordBytes <= stored.length; at += recordBytes) {
    const hash = Buffer.from(stored.buffer, at, HASH_BYTES).toString("hex");
    known.set(hash, new Float32Array(stored.buffer, at + HASH_BYTES, sample!.length).slice());
  }

  async function vectorOf(text: string): Promise<Float32Array> {
    const hash = createHash("md5").update(text).digest();
    const remembered = known.get(hash.toString("hex"));
    if (remembered) return remembered;
    const vector = (await model.embed([text], { purpose: "index" }))[0]!;
    appendFileSync(file, Buffer.concat([hash, new Uint8Array(vector.buffer)]));
    known.set(hash.toString("hex"), vector);
    return vector;
  }

  return {
    model: name,
    batchSize: model.batchSize,
    price: 0,
    embed: (texts) => Promise.all(texts.map(vectorOf)),
    close: () => model.close(),
  };
}
