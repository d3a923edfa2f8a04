import { type Answering, openAnswering } from "./answers/answering";
import type { WebhookEvent } from "./discourse/webhook-event";
import { Failure } from "./failure";
import { createApp } from "./http/app";
import { applyForumChange } from "./http/forum-changes";
import { panelRoutes } from "./http/panel-routes";
import { sessionRoutes } from "./http/session-routes";
import { SignIn } from "./http/sign-in";
import { webhookRoute } from "./http/webhook-route";
import { Conversations } from "./panel/conversations";
import { Panel } from "./panel/panel";
import { repeat } from "./repeat";
import { openServices, type Services } from "./services";
import { type Environment, publicUrlOf } from "./settings/environment";
import type { Tool } from "./tools/tool";

export interface Docent extends Omit<Services, "close">, Omit<Answering, "close"> {
  fetch(request: Request): Response | Promise<Response>;
  /** Resolves once the forum's categories and groups are known. */
  ready(): Promise<void>;
  /** Begins the background work: reading the forum, indexing and replying. */
  start(): void;
  /** Ends the answers in progress, keeping their text, and closes the store. */
  close(): Promise<void>;
}

/** The whole server, as a request handler. */
export async function openDocent(
  environment: Environment,
  { tools }: { tools?: Tool[] } = {},
): Promise<Docent> {
  const services = await openServices(environment);
  const { store, settings, forum, map, knowledge, log } = services;
  const stopping = new AbortController();
  const { signal } = stopping;

  const answering = await openAnswering({
    ...services,
    tools,
    onAlert: (cause, provider) => log.error({ cause, provider }, "The model provider refused"),
  });
  const parts = { ...services, ...answering, signal };
  const signIn = new SignIn({
    ...parts,
    secret: environment.DOCENT_CONNECT_SECRET,
    returnUrl: `${publicUrlOf(environment)}/api/session`,
  });
  const conversations = new Conversations(store);
  const panel = new Panel({ ...parts, conversations, handOverOf: () => undefined });

  let loading: Promise<void> | undefined;
  async function ready(): Promise<void> {
    if (map.loaded) return;
    const timing = { priority: "reply", signal } as const;
    loading ??= answering.bot
      .refresh(timing)
      .then(() => map.refresh(timing))
      .finally(() => (loading = undefined));
    await loading.catch((cause: unknown) => {
      throw new Failure("forum_unreachable", { cause });
    });
  }

  async function receive(event: WebhookEvent): Promise<void> {
    const erase = (memberId: number): Promise<void> => conversations.deleteAllOf(memberId);
    await applyForumChange(event, { ...parts, signIn, erase });
    knowledge.onWebhook(event);
  }

  const app = createApp({
    forumUrl: forum.url,
    signIn,
    session: sessionRoutes({
      ...parts,
      signIn,
      ready,
      standingOf: () => Promise.resolve({ canHandOver: false, optedOut: false }),
    }),
    webhook: webhookRoute(environment.DOCENT_WEBHOOK_SECRET, receive),
    memberRoutes: [panelRoutes(panel, conversations)],
    isReady: () => map.loaded,
    log,
  });

  const jobs: Promise<void>[] = [];
  const every = (name: string, pauseMs: () => number, job: () => Promise<unknown>): number =>
    jobs.push(repeat({ name, pauseMs, signal, log }, job));

  function start(): void {
    const timing = { priority: "typing", signal } as const;
    // Where nothing can be checked as a visitor, the list of categories is the check.
    const mapPause = (): number => (!map.loaded ? 3000 : map.loginRequired ? 45_000 : 300_000);
    every("Reading the forum", mapPause, async () => {
      if (!map.loaded) return ready();
      await map.refresh(timing);
      if (!map.loginRequired || !answering.bot.id) await answering.bot.refresh(timing);
    });
    every(
      "Reloading the settings",
      () => 2000,
      () => settings.reload(),
    );
    every(
      "Clearing expired sign-ins",
      () => 600_000,
      () => signIn.sweep(),
    );
    jobs.push(knowledge.run(signal));
  }

  async function close(): Promise<void> {
    stopping.abort();
    await panel.close();
    await Promise.allSettled(jobs);
    await answering.close();
    await services.close();
  }

  return { ...services, ...answering, fetch: (request) => app.fetch(request), ready, start, close };
}
