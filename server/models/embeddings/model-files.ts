import { createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { UsageError } from "../../failure";
import type { ModelFiles } from "./onnx-model";

/** Where a model may keep each file, best first. */
const PLACES = {
  tokenizer: ["tokenizer.json"],
  tokenizerConfig: ["tokenizer_config.json"],
  pooling: ["1_Pooling/config.json"],
  weights: ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"],
};

function findIn(folder: string, places: string[]): string | undefined {
  return places.map((place) => join(folder, place)).find((file) => existsSync(file));
}

function filesIn(folder: string, label: string): ModelFiles {
  const required = (places: string[]): string => {
    const file = findIn(folder, places);
    if (file) return file;
    throw new UsageError(
      `${label} is not an ONNX embedding model: it has no ${places.join(" or ")}`,
    );
  };
  return {
    weights: required(PLACES.weights),
    tokenizer: required(PLACES.tokenizer),
    tokenizerConfig: required(PLACES.tokenizerConfig),
    pooling: findIn(folder, PLACES.pooling),
  };
}

/** The name survives moving the folder, but not putting another model in it. */
export function modelInFolder(path: string): { name: string; files: ModelFiles } {
  const folder = resolve(path);
  if (!existsSync(folder)) throw new UsageError(`There is no model folder ${folder}`);
  const files = filesIn(folder, folder);
  return { name: `${basename(folder)} (${statSync(files.weights).size} bytes)`, files };
}

/** Checks the name now. The function that it returns downloads the model, unless that was done. */
export function downloadModel(
  name: string,
  modelsFolder: string,
  hub = "https://huggingface.co",
): () => Promise<ModelFiles> {
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(name)) {
    throw new UsageError(`hf:${name} does not name a model as hf:owner/name`);
  }
  const folder = resolve(modelsFolder, name);
  return async () => {
    // The weights come last, so a folder that has them is complete.
    for (const places of findIn(folder, PLACES.weights) ? [] : Object.values(PLACES)) {
      for (const place of places) {
        if (await download(`${hub}/${name}/resolve/main/${place}`, join(folder, place))) break;
      }
    }
    return filesIn(folder, `hf:${name}`);
  };
}

async function download(url: string, file: string): Promise<boolean> {
  const response = await fetch(url).catch((cause: Error) => {
    throw new UsageError(
      `Cannot download ${url}: ${(cause.cause instanceof Error ? cause.cause : cause).message}`,
    );
  });
  if (response.status === 404) return false;
  if (!response.ok || !response.body) {
    throw new UsageError(`Cannot download ${url}: HTTP ${response.status}`);
  }
  await mkdir(dirname(file), { recursive: true });
  const partial = `${file}.${process.pid}.part`;
  await pipeline(response.body, createWriteStream(partial));
  await rename(partial, file);
  return true;
}
