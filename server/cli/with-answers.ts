import { ForumMap } from "../access/forum-map";
import { promptsOf } from "../agent/prompts";
import { openAnswering } from "../answers/answering";
import { Answers } from "../answers/answers";
import { ForumClient } from "../discourse/forum-client";
import type { Ground } from "../evals/answers/ground";
import { UsageError } from "../failure";
import { stepOf } from "../knowledge/index-progress";
import { INDEX_LEASE } from "../knowledge/upkeep";
import { createChatModels } from "../models/chat-models";
import { openServices } from "../services";
import type { Environment } from "../settings/environment";
import { openTools } from "../tools/registry";
import { searchForum } from "../tools/search-forum";
import { progressBar } from "./progress";
import { type Corpus, withCorpus } from "./with-corpus";

type Use = (opened: Ground & { answers: Answers }) => Promise<void>;

interface Options {
  /** A corpus to answer from, in place of the forum. */
  posts?: string;
  /** On a corpus, offer more than the search. */
  allTools?: boolean;
}

// The failure itself is printed, and the person at the terminal is the one to be alerted.
const onAlert = (): void => undefined;

/** Control characters in a post or a model's reply must not drive the terminal. */
export function print(text: string): void {
  process.stdout.write(text.replace(/[^\P{Cc}\n\t]/gu, ""));
}

/** What tools see of a corpus: one public category, and a forum that has nothing. */
function absentForum(environment: Environment): Pick<Ground, "forum" | "map"> {
  const notFound = (): Promise<Response> => Promise.resolve(Response.json({}, { status: 404 }));
  const forum = new ForumClient("https://corpus.invalid", environment, notFound);
  const map = new ForumMap(forum);
  map.loginRequired = false;
  map.categories.set(1, { name: "General", description: "", restricted: false, confirmedAt: 0 });
  return { forum, map };
}

async function onCorpus(corpus: Corpus, allTools: boolean, use: Use): Promise<void> {
  const { base, ledger, embedder, library, opened } = corpus;
  const models = createChatModels({ ...base, onAlert });
  const absent = absentForum(base.environment);
  const tools = allTools ? opened(await openTools({ ...base, ...absent, models })) : undefined;
  const parts: Ground["parts"] = {
    ...base,
    library,
    embedder,
    models,
    offeredTo: (context) =>
      tools?.offeredTo(context).filter(({ name }) => name !== "read_topic") ?? [searchForum],
    // A file has no forum that could have changed since it was read.
    checkSources: () => Promise.resolve(new Set()),
    forumUrl: undefined,
    prompts: promptsOf(base.settings, () => "Docent"),
  };
  await use({ ...absent, parts, ledger, answers: opened(new Answers(parts)) });
}

async function withForum(environment: Environment, use: Use): Promise<void> {
  if (!environment.DISCOURSE_URL) {
    throw new UsageError("There is nothing to search. Set DISCOURSE_URL, or give --posts FILE.");
  }
  const services = await openServices(environment);
  const { forum, map, knowledge, store } = services;
  const answering = await openAnswering({ ...services, onAlert });
  const bar = progressBar();
  try {
    await map.refresh({ priority: "reply" });
    if (map.loginRequired) {
      throw new UsageError("This forum requires login, so a visitor can read nothing on it.");
    }
    if (await services.leases.find(INDEX_LEASE)) {
      const progress = await knowledge.progress();
      if (progress.phase !== "ready") {
        console.error(`The server is still indexing the forum. ${stepOf(progress)}`);
      }
    } else if (await knowledge.isEmpty()) {
      await knowledge.catchUp({ onProgress: (step) => bar.update(step) });
      bar.stop();
    }
    const parts = { ...services, ...answering, library: knowledge, forumUrl: forum.url };
    await use({ parts, forum, map, ledger: store, answers: answering.answers });
  } finally {
    bar.stop();
    await answering.close();
    await services.close();
  }
}

/** Runs a command on the answer path: the forum's, or a corpus's. */
export function withAnswers(environment: Environment, options: Options, use: Use): Promise<void> {
  const { posts, allTools = false } = options;
  return posts
    ? withCorpus(posts, environment, (corpus) => onCorpus(corpus, allTools, use))
    : withForum(environment, use);
}
