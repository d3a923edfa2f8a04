import { Command, InvalidArgumentError, Option } from "commander";
import { type Tier, TIERS } from "../access/tiers";
import { questionCases } from "../evals/answers/question-cases";
import { readQuestions } from "../evals/answers/questions-file";
import { readRecording, recordingWriter } from "../evals/answers/recording";
import { formatResult, formatTotals, headingOf, reportOf } from "../evals/answers/report";
import { solvedCases } from "../evals/answers/solved-cases";
import { Trial } from "../evals/answers/trial";
import { UsageError } from "../failure";
import { packagePath } from "../package-root";
import { loadEnvironment } from "./context";
import { print, withAnswers } from "./with-answers";

interface Options {
  posts?: string;
  solved?: boolean;
  limit?: number;
  tier: Tier;
  run: string[];
  record?: string;
  replay?: string;
  json?: boolean;
}

const SOLVED_TOPICS = 50;

function count(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("Give a number from 1 up.");
  return Number(text);
}

async function evalAnswers(file: string | undefined, options: Options): Promise<void> {
  const { posts, solved = false, limit, json } = options;
  if (solved && file) throw new UsageError("Give a file of questions or --solved, not both.");
  const rows = solved ? [] : await readQuestions(file ?? packagePath("examples/questions.csv"));
  const replay = options.replay ? await readRecording(options.replay) : undefined;
  const environment = loadEnvironment({ DOCENT_LOG_LEVEL: replay ? "error" : "warn" });
  // A recording holds what was found with an embedding model.
  if (replay) environment.DOCENT_EMBEDDING_MODEL = "off";
  const save = options.record ? await recordingWriter(options.record, environment) : undefined;

  await withAnswers(environment, { posts, allTools: true }, async (ground) => {
    const trial = new Trial(ground, { ...options, replay, records: save !== undefined });
    if (!solved && !trial.model) {
      throw new UsageError("No model is set up. Set a provider's key, or give --replay FILE.");
    }
    const cases = solved
      ? await solvedCases(ground, limit ?? SOLVED_TOPICS)
      : await questionCases(rows.slice(0, limit), ground);
    const stop = new AbortController();
    const interrupt = (): void => stop.abort();
    process.once("SIGINT", interrupt);
    if (!json) print(headingOf(solved));
    const run = await trial
      .run(cases, stop.signal, (result) => json || print(formatResult(result, solved)))
      .finally(() => process.off("SIGINT", interrupt));
    const report = reportOf(run, solved);
    print(json ? `${JSON.stringify(report, null, 2)}\n` : formatTotals(report));
    // An outage must not replace a good recording.
    const isWhole = !run.ended && !run.results.some(({ problem }) => problem);
    if (isWhole) await save?.(trial.recording);
    else if (save) console.error("The recording was not written.");
    if (run.ended) throw new UsageError(run.ended);
    const { failed, stale, skipped, questions } = report.totals;
    if (skipped === questions) throw new UsageError("Every question was skipped.");
    if (stale > 0) {
      throw new UsageError("The recording no longer fits. If that is intended, record it again.");
    }
    if (failed > 0) throw new UsageError(`${failed} of ${questions} failed.`);
  });
}

export function evalAnswersCommand(): Command {
  return new Command("answers")
    .description("try questions on the configured model, and fail if an answer falls short")
    .argument("[file]", "a CSV file of questions; by default, one for each tool")
    .option("--posts <file>", "answer from this corpus instead of a forum")
    .option("--solved", "ask solved topics again, without their own posts")
    .option("--limit <count>", `ask no more than this (${SOLVED_TOPICS} with --solved)`, count)
    .addOption(new Option("--tier <tier>", "whose model and tools").choices(TIERS).default("low"))
    .option(
      "--run <tool>",
      "really run this tool of your own; repeat for more",
      (name: string, names: string[]) => [...names, name],
      [],
    )
    .option("--record <file>", "save the model's replies and the tools' results")
    .addOption(new Option("--replay <file>", "use a recording, with no key").conflicts("record"))
    .option("--json", "print the report as JSON")
    .action(evalAnswers);
}
