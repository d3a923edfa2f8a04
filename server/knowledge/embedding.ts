import type { Embedder } from "../models/embeddings/embedder";
import type { SearchIndex } from "./index/search-index";

export async function loadVectors(index: SearchIndex, signal?: AbortSignal): Promise<void> {
  do signal?.throwIfAborted();
  while (await index.call("loadVectors"));
}

/** Embeds every text that lacks a vector of this model, storing each batch as it is paid for. */
export async function embedMissing(
  index: SearchIndex,
  embedder: Embedder | undefined,
  { signal, afterBatch }: { signal?: AbortSignal; afterBatch?: () => Promise<void> } = {},
): Promise<void> {
  while (embedder) {
    await loadVectors(index, signal);
    const { model, batchSize } = embedder;
    const { sectionIds, texts } = await index.call("findUnembedded", model, batchSize);
    if (sectionIds.length === 0) return;
    const vectors = await embedder.embed([...texts.values()], { purpose: "index", signal });
    const byHash = new Map([...texts.keys()].map((hash, i) => [hash, vectors[i]]));
    await index.call("addVectors", model, sectionIds, byHash);
    await afterBatch?.();
  }
}
