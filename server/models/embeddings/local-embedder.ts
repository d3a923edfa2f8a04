import { createRequire } from "node:module";
import { UsageError } from "../../failure";
import { Thread } from "../../thread";
import type { Embedder, EmbedOptions } from "./embedder";
import type { ModelFiles } from "./onnx-model";
import type { OnnxFunctions } from "./onnx.worker";

/** An ONNX model on a thread of this process. No text leaves the machine. */
export class LocalEmbedder implements Embedder {
  readonly batchSize = 32;
  readonly price = 0;
  readonly #thread = new Thread<OnnxFunctions>("onnx", undefined);
  #files?: Promise<ModelFiles>;

  constructor(
    readonly model: string,
    private readonly findFiles: () => Promise<ModelFiles>,
  ) {
    try {
      createRequire(import.meta.url).resolve("onnxruntime-node");
    } catch {
      throw new UsageError(
        "A local embedding model needs its runtime beside Docent: npm install --global onnxruntime-node",
      );
    }
    // The runtime reports to its maker otherwise. Only the main thread's variables reach native code.
    process.env.ORT_DISABLE_TELEMETRY = "1";
  }

  async embed(texts: string[], { signal }: EmbedOptions): Promise<Float32Array[]> {
    const files = await (this.#files ??= this.findFiles().catch((error: unknown) => {
      this.#files = undefined;
      throw error;
    }));
    const vectors: Float32Array[] = [];
    // One at a time, so that a member's question never waits behind a batch.
    for (const text of texts) {
      signal?.throwIfAborted();
      vectors.push(await this.#thread.call("embed", files, text));
    }
    return vectors;
  }

  close(): Promise<void> {
    return this.#thread.close();
  }
}
