import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Tokenizer } from "@huggingface/tokenizers";
import { z } from "zod";

export interface ModelFiles {
  weights: string;
  tokenizer: string;
  tokenizerConfig: string;
  /** Sentence Transformers' `1_Pooling/config.json`. Without it, tokens are averaged. */
  pooling?: string;
}

const MOST_TOKENS = 512;
const tokenizerLimits = z.object({ model_max_length: z.number().default(MOST_TOKENS) });
const poolingModes = z.object({ pooling_mode_cls_token: z.boolean().default(false) });

async function readJson(file: string): Promise<object> {
  return JSON.parse(await readFile(file, "utf8")) as object;
}

/** Loads an ONNX encoder. It takes one text a run, as padding a batch only wastes a CPU's time. */
export async function loadOnnxModel(
  files: ModelFiles,
): Promise<(text: string) => Promise<Float32Array>> {
  const { InferenceSession, Tensor } = await import("onnxruntime-node");
  const config = await readJson(files.tokenizerConfig);
  const tokenizer = new Tokenizer(await readJson(files.tokenizer), config);
  const mostTokens = Math.min(MOST_TOKENS, tokenizerLimits.parse(config).model_max_length);
  const pooling = poolingModes.parse(files.pooling ? await readJson(files.pooling) : {});
  const session = await InferenceSession.create(files.weights, {
    // One core stays free for answers.
    intraOpNumThreads: Math.max(1, Math.min(4, availableParallelism() - 1)),
  });

  return async (text) => {
    const { ids } = tokenizer.encode(text);
    // The last token closes the text, so the cut comes before it.
    if (ids.length > mostTokens) ids.splice(mostTokens - 1, ids.length - mostTokens);
    const inputs: Record<string, BigInt64Array> = {
      input_ids: BigInt64Array.from(ids, BigInt),
      attention_mask: new BigInt64Array(ids.length).fill(1n),
    };
    const feeds = session.inputNames.map((name) => {
      const values = inputs[name] ?? new BigInt64Array(ids.length);
      return [name, new Tensor("int64", values, [1, ids.length])] as const;
    });
    const outputs = await session.run(Object.fromEntries(feeds));
    const output = outputs.sentence_embedding ?? Object.values(outputs)[0]!;
    const states = output.data as Float32Array;
    const sum = states.slice(0, output.dims.at(-1));
    if (pooling.pooling_mode_cls_token) return sum;
    for (let from = sum.length; from < states.length; from += sum.length) {
      for (let i = 0; i < sum.length; i++) sum[i]! += states[from + i]!;
    }
    return sum;
  };
}
