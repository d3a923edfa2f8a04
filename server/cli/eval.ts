import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { evalAnswersCommand } from "./eval-answers";

async function evalSearch(
  postsFile: string,
  queriesFile: string,
  { embeddings }: { embeddings?: string },
): Promise<void> {
  const { evaluateSearch, readQueries } = await import("../evals/search-eval");
  const { openCorpusLibrary } = await import("../knowledge/corpus-library");
  const { openBase } = await import("../services");
  const { loadEnvironment } = await import("./context");
  const { progressBar } = await import("./progress");

  const environment = loadEnvironment({ DOCENT_LOG_LEVEL: "warn" });
  if (embeddings) {
    environment.DOCENT_EMBEDDING_MODEL = /^(off$|hf:)/.test(embeddings)
      ? embeddings
      : resolve(embeddings);
  }
  const queries = await readQueries(queriesFile);
  const folder = await mkdtemp(join(tmpdir(), "docent-"));
  const base = await openBase({ ...environment, DOCENT_DATA: folder, DATABASE_URL: undefined });
  const bar = progressBar();
  try {
    // Only the index is temporary: a downloaded model stays in the usual folder.
    const library = await openCorpusLibrary(postsFile, {
      ...base,
      environment,
      onProgress: (step) => bar.update(step),
    });
    const scores = await evaluateSearch(library, queries, (done) =>
      bar.update({ label: "Searching", done }),
    ).finally(() => library.close());
    bar.stop();
    console.log(JSON.stringify(scores, null, 2));
  } finally {
    bar.stop();
    await base.close();
    await rm(folder, { recursive: true });
  }
}

export function evalCommand(): Command {
  const command = new Command("eval").description("measure quality on labelled data");
  command
    .command("search")
    .description("print recall@10, MRR@10 and nDCG@10 of the search that members get, as JSON")
    .argument("<posts>", "a corpus, one JSON post a line")
    .argument("<queries>", "one JSON query a line, with the topics that answer it")
    .option("--embeddings <folder>", "use this local model; also hf:owner/name, or off")
    .action(evalSearch);
  return command.addCommand(evalAnswersCommand());
}
