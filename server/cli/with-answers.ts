import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ForumMap } from "../access/forum-map";
import { promptsOf } from "../agent/prompts";
import { openAnswering } from "../answers/answering";
import { Answers } from "../answers/answers";
import { ForumClient } from "../discourse/forum-client";
import type { Ground } from "../evals/answers/ground";
import { UsageError } from "../failure";
import { openCorpusLibrary } from "../knowledge/corpus-library";
import { createChatModels } from "../models/chat-models";
import { openEmbedder } from "../models/embeddings/choice";
import { openBase, openServices } from "../services";
import type { Environment } from "../settings/environment";
import { hasStore } from "../store/store";
import { openTools } from "../tools/registry";
import { searchForum } from "../tools/search-forum";
import { progressBar } from "./progress";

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

async function withCorpus(
  file: string,
  environment: Environment,
  allTools: boolean,
  use: Use,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "docent-"));
  const closers = [() => rm(folder, { recursive: true })];
  const opened = <T extends { close(): Promise<void> }>(part: T): T => {
    closers.unshift(() => part.close());
    return part;
  };
  const bar = progressBar();
  try {
    const scratch = opened(
      await openBase({ ...environment, DOCENT_DATA: folder, DATABASE_URL: undefined }),
    );
    // Only the index is temporary: an installation's settings and spending cap still hold.
    const site = hasStore(environment) ? opened(await openBase(environment)) : scratch;
    const embedder = openEmbedder(environment, site.meter);
    const base = { ...site, environment, store: scratch.store };
    const library = opened(
      await openCorpusLibrary(file, { ...base, embedder, onProgress: (step) => bar.update(step) }),
    );
    bar.stop();
    const models = createChatModels({ ...base, onAlert });
    const absent = absentForum(environment);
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
    await use({ ...absent, parts, ledger: site.store, answers: opened(new Answers(parts)) });
  } finally {
    bar.stop();
    for (const close of closers) await close();
  }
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
    if (await knowledge.isEmpty()) {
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
  return posts ? withCorpus(posts, environment, allTools, use) : withForum(environment, use);
}
