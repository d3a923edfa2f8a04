import { randomBytes } from "node:crypto";
import type { CatchUp } from "../server/knowledge/knowledge";
import { openServices, type Services } from "../server/services";
import { type Environment, parseEnvironment } from "../server/settings/environment";
import { READER_SCOPES } from "../server/setup/rights";
import { addApiKey, addWebhook, SeededCategory, type Forum } from "./forum";
import { newTheme, setupStateOf } from "./forum/setup-routes/state";

export type Variables = Record<string, string | undefined>;

export const DOCENT_PATH = "/docent";

// Only these are passed on, so that the keys of a real installation are never used here.
const MODEL_VARIABLE = /^(OPENAI_|DOCENT_(MODEL|EMBEDDING_|LOG_LEVEL))/;
const UNLIMITED = 1_000_000;

const newSecret = (): string => randomBytes(24).toString("hex");

/** Lets the sandbox's members sign in to Docent. Gives the server's variables for that. */
function installSignIn(forum: Forum): Variables {
  const secret = newSecret();
  forum.settings.enable_discourse_connect_provider = true;
  forum.settings.discourse_connect_provider_secrets = `${new URL(forum.url).hostname}|${secret}`;
  return { DOCENT_URL: forum.url + DOCENT_PATH, DOCENT_CONNECT_SECRET: secret };
}

/** The sandbox's pages have the addon built in, and it counts as the component that setup installs. */
function installComponent(forum: Forum): void {
  const id = forum.nextId("theme");
  const defaults = { server_url: forum.url + DOCENT_PATH };
  const parentIds = [forum.settings.default_theme_id];
  setupStateOf(forum).themes.set(
    id,
    newTheme({ id, name: "Docent", component: true, parentIds, defaults }),
  );
}

/** Gives the bot the keys and the webhook that `docent setup` would. */
function installBot(forum: Forum): Variables {
  const secret = newSecret();
  addWebhook(forum, { url: `${forum.url}${DOCENT_PATH}/webhook`, secret });
  const bot = addApiKey(forum, {
    description: "Docent bot",
    userId: forum.userNamed("docent")?.id,
  });
  const reader = addApiKey(forum, {
    description: "Docent reader",
    scopeMode: "granular",
    scopes: READER_SCOPES,
  });
  return {
    DISCOURSE_URL: forum.url,
    DOCENT_BOT_KEY: bot.key,
    DOCENT_READER_KEY: reader.key,
    DOCENT_WEBHOOK_SECRET: secret,
    // Discourse does not limit visitors who come from its own machine.
    DOCENT_PUBLIC_CALLS_PER_MINUTE: String(UNLIMITED),
  };
}

async function index({ settings, knowledge }: Services, indexing: CatchUp): Promise<void> {
  const { signal, onProgress } = indexing;
  await knowledge.catchUp(indexing);
  await settings.update({ knowledge: { trustLevel: 0, categories: [SeededCategory.staff] } });
  await knowledge.catchUp({
    signal,
    onProgress: (progress) => onProgress?.({ ...progress, label: "Looking for staff posts" }),
  });
}

interface Installation {
  forum: Forum;
  remoteForum?: string;
  /** The server's data folder. */
  data: string;
  variables: Variables;
  indexing: CatchUp;
}

/** Connects Docent to the forum, gives everyone access and indexes the sandbox's own posts. */
export async function install(installation: Installation): Promise<Environment> {
  const { forum, remoteForum, data, variables, indexing } = installation;
  installComponent(forum);
  const environment = parseEnvironment({
    DOCENT_LOG_LEVEL: "warn",
    ...Object.fromEntries(Object.entries(variables).filter(([name]) => MODEL_VARIABLE.test(name))),
    DOCENT_DATA: data,
    ...installSignIn(forum),
    ...(remoteForum ? { DISCOURSE_URL: remoteForum } : installBot(forum)),
  });

  // Indexing the staff category reads every post with a key, which is slow at 60 calls a minute,
  // so that limit starts afterwards. Embedding is left to the running server.
  const { keyedCallsPerMinute } = forum;
  forum.keyedCallsPerMinute = Infinity;
  const services = await openServices({
    ...environment,
    DOCENT_KEYED_CALLS_PER_MINUTE: UNLIMITED,
    DOCENT_EMBEDDING_MODEL: "off",
  });
  try {
    await services.settings.update({ access: { high: { groups: ["everyone"] } } });
    if (!remoteForum) await index(services, indexing);
  } finally {
    await services.close();
  }
  forum.keyedCallsPerMinute = keyedCallsPerMinute;
  return environment;
}
