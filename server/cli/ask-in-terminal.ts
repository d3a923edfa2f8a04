import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promptsOf } from "../agent/prompts";
import { openAnswering } from "../answers/answering";
import { Answers, SPONSORED } from "../answers/answers";
import type { Question } from "../answers/question";
import { visitorQuestion } from "../answers/visitor-question";
import { UsageError } from "../failure";
import { openCorpusLibrary } from "../knowledge/corpus-library";
import { createChatModels } from "../models/chat-models";
import { openBase, openServices } from "../services";
import type { Environment } from "../settings/environment";
import { searchForum } from "../tools/search-forum";
import { loadEnvironment } from "./context";
import { progressBar } from "./progress";

type Use = (answers: Answers) => Promise<void>;

// The failure itself is printed, and the person at the terminal is the one to be alerted.
const onAlert = (): void => undefined;

/** Control characters in a post or a model's reply must not drive the terminal. */
function print(text: string): void {
  process.stdout.write(text.replace(/[^\P{Cc}\n\t]/gu, ""));
}

async function withCorpus(file: string, environment: Environment, use: Use): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "docent-"));
  const base = await openBase({ ...environment, DOCENT_DATA: folder });
  const bar = progressBar();
  try {
    const library = await openCorpusLibrary(file, {
      ...base,
      onProgress: (step) => bar.update(step),
    });
    bar.stop();
    const answers = new Answers({
      ...base,
      library,
      models: createChatModels({ ...base, onAlert }),
      offeredTo: () => [searchForum],
      // A file has no forum that could have changed since it was read.
      checkSources: () => Promise.resolve(new Set()),
      forumUrl: undefined,
      prompts: promptsOf(base.settings, () => "Docent"),
    });
    await use(answers).finally(() => Promise.all([answers.close(), library.close()]));
  } finally {
    bar.stop();
    await base.close();
    await rm(folder, { recursive: true });
  }
}

async function withForum(environment: Environment, use: Use): Promise<void> {
  if (!environment.DISCOURSE_URL) {
    throw new UsageError("There is nothing to search. Set DISCOURSE_URL, or give --posts FILE.");
  }
  const services = await openServices(environment);
  const answering = await openAnswering({ ...services, onAlert });
  const bar = progressBar();
  try {
    await services.map.refresh({ priority: "reply" });
    if (services.map.loginRequired) {
      throw new UsageError("This forum requires login, so a visitor can read nothing on it.");
    }
    if (await services.knowledge.isEmpty()) {
      await services.knowledge.catchUp({ onProgress: (step) => bar.update(step) });
      bar.stop();
    }
    await use(answering.answers);
  } finally {
    bar.stop();
    await answering.close();
    await services.close();
  }
}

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

export async function askInTerminal(typed: string, corpusFile: string | undefined): Promise<void> {
  const question = visitorQuestion(typed, "terminal");
  const environment = loadEnvironment({ DOCENT_LOG_LEVEL: "warn" });
  const use: Use = (answers) => streamAnswer(answers, question);
  await (corpusFile ? withCorpus(corpusFile, environment, use) : withForum(environment, use));
}
