import { resolve } from "node:path";
import { Command } from "commander";
import { evaluateSearch, readQueries } from "../evals/search-eval";
import { loadEnvironment } from "./context";
import { evalAnswersCommand } from "./eval-answers";
import { progressBar } from "./progress";
import { withCorpus } from "./with-corpus";

async function evalSearch(
  postsFile: string,
  queriesFile: string,
  { embeddings }: { embeddings?: string },
): Promise<void> {
  const environment = loadEnvironment({ DOCENT_LOG_LEVEL: "warn" });
  if (embeddings) {
    environment.DOCENT_EMBEDDING_MODEL = /^(off$|hf:)/.test(embeddings)
      ? embeddings
      : resolve(embeddings);
  }
  const queries = await readQueries(queriesFile);
  await withCorpus(postsFile, environment, async ({ library }) => {
    const bar = progressBar();
    const scores = await evaluateSearch(library, queries, (done) =>
      bar.update({ label: "Searching", done }),
    ).finally(() => bar.stop());
    console.log(JSON.stringify(scores, null, 2));
  });
}

export function evalCommand(): Command {
  const command = new Command("eval");
  command
    .command("search")
    .description("print recall@10, MRR@10 and nDCG@10 of the search that members get, as JSON")
    .argument("<posts>", "a corpus, one JSON post a line")
    .argument("<queries>", "one JSON query a line, with the topics that answer it")
    .option("--embeddings <folder>", "use this local model; also hf:owner/name, or off")
    .action(evalSearch);
  return command.addCommand(evalAnswersCommand());
}
