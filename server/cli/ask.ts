import { Command } from "commander";
import { type Answers, SPONSORED } from "../answers/answers";
import type { Question } from "../answers/question";
import { visitorQuestion } from "../answers/visitor-question";
import { UsageError } from "../failure";
import { loadEnvironment } from "./context";
import { print, withAnswers } from "./with-answers";

async function streamAnswer(answers: Answers, question: Question): Promise<void> {
  const stop = new AbortController();
  process.once("SIGINT", () => stop.abort());
  const { sources, problem } = await answers.answer(question, SPONSORED, {
    signal: stop.signal,
    emit: (event) => event.type === "text" && print(event.delta),
  });
  const cited = sources.filter((source) => source.cited);
  const listed = cited.length > 0 ? cited : sources;
  print("\n");
  if (listed.length > 0) print(cited.length > 0 ? "\nSources\n" : "\nRelated posts\n");
  for (const { number, title, url } of listed) print(`[${number}] ${title}\n    ${url}\n`);
  if (problem) throw new UsageError(problem.message);
}

async function ask(words: string[], { posts }: { posts?: string }): Promise<void> {
  const question = visitorQuestion(words.join(" "), "terminal");
  const environment = loadEnvironment({ DOCENT_LOG_LEVEL: "warn" });
  await withAnswers(environment, { posts }, ({ answers }) => streamAnswer(answers, question));
}

export function askCommand(): Command {
  return new Command("ask")
    .argument("<question...>")
    .option("--posts <file>", "answer from this corpus instead of a forum")
    .action(ask);
}
