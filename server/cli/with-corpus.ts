import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CorpusLibrary, openCorpusLibrary } from "../knowledge/corpus-library";
import { openEmbedder } from "../models/embeddings/choice";
import type { Embedder } from "../models/embeddings/embedder";
import { type Base, openBase } from "../services";
import type { Environment } from "../settings/environment";
import { hasStore, type Store } from "../store/store";
import { progressBar } from "./progress";

export interface Corpus {
  base: Base;
  /** Where the meter writes. */
  ledger: Store;
  embedder: Embedder | undefined;
  library: CorpusLibrary;
  /** Has a part closed with the rest. */
  opened: <T extends { close(): Promise<void> }>(part: T) => T;
}

/** Only the index is temporary: an installation's settings, spending cap and models still hold. */
export async function withCorpus(
  file: string,
  environment: Environment,
  use: (corpus: Corpus) => Promise<void>,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "docent-"));
  const closers = [() => rm(folder, { recursive: true })];
  const opened: Corpus["opened"] = (part) => {
    closers.unshift(() => part.close());
    return part;
  };
  const bar = progressBar();
  try {
    const scratch = opened(
      await openBase({ ...environment, DOCENT_DATA: folder, DATABASE_URL: undefined }),
    );
    const site = hasStore(environment) ? opened(await openBase(environment)) : scratch;
    const embedder = openEmbedder(environment, site.meter);
    const base = { ...site, environment, store: scratch.store };
    const library = opened(
      await openCorpusLibrary(file, { ...base, embedder, onProgress: (step) => bar.update(step) }),
    );
    bar.stop();
    await use({ base, ledger: site.store, embedder, library, opened });
  } finally {
    bar.stop();
    for (const close of closers) await close();
  }
}
