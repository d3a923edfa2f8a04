import type { Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import { Members } from "../access/members";
import type { Quotas } from "../access/quotas";
import { Sightings } from "../access/sightings";
import { type Prompts, promptsOf } from "../agent/prompts";
import { BotProfile } from "../discourse/bot-profile";
import type { ForumClient } from "../discourse/forum-client";
import type { Library } from "../knowledge/passage";
import type { Log } from "../log";
import type { ChatModels } from "../models/chat";
import { createChatModels } from "../models/chat-models";
import type { Embedder } from "../models/embeddings/embedder";
import type { OnAlert } from "../models/faults";
import type { Meter } from "../models/meter";
import type { Environment } from "../settings/environment";
import type { Settings } from "../settings/settings";
import type { Store } from "../store/store";
import { openTools } from "../tools/registry";
import type { Tool } from "../tools/tool";
import { type AnswerParts, Answers } from "./answers";
import { Pages } from "./pages";
import { PostCheck } from "./post-check";
import { createSourceCheck, type SourceCheck } from "./source-check";

interface Parts {
  environment: Environment;
  settings: Settings;
  store: Store;
  meter: Meter;
  quotas: Quotas;
  forum: ForumClient;
  map: ForumMap;
  knowledge: Library;
  embedder?: Embedder;
  log: Log;
  tools?: Tool[];
  onQuotaSpent?: (member: Member) => void;
  onAlert: OnAlert;
}

export interface Answering {
  answers: Answers;
  models: ChatModels;
  prompts: Prompts;
  offeredTo: AnswerParts["offeredTo"];
  checkSources: SourceCheck;
  members: Members;
  sightings: Sightings;
  pages: Pages;
  bot: BotProfile;
  close(): Promise<void>;
}

/** Puts together the answer path for a forum. */
export async function openAnswering(parts: Parts): Promise<Answering> {
  const { environment, forum, map, knowledge: library } = parts;
  const models = createChatModels(parts);
  const tools = await openTools({ ...parts, models });
  const members = new Members(forum);
  const sightings = new Sightings(forum);
  const postCheck = new PostCheck(forum, library, parts.store);
  const checkSources = createSourceCheck({ ...parts, members, sightings, postCheck, library });
  const bot = new BotProfile(forum, environment.DOCENT_BOT_USERNAME);
  const prompts = promptsOf(parts.settings, () => bot.current.name, forum.url);
  const offeredTo: Answering["offeredTo"] = (context) => tools.offeredTo(context);
  const answers = new Answers({
    ...parts,
    models,
    library,
    checkSources,
    offeredTo,
    forumUrl: forum.url,
    prompts,
  });
  const pages = new Pages(forum, map);
  return {
    answers,
    models,
    prompts,
    offeredTo,
    checkSources,
    members,
    sightings,
    pages,
    bot,
    close: async () => void (await Promise.all([answers.close(), tools.close()])),
  };
}
