import { once, setMaxListeners } from "node:events";
import { EVERYONE } from "./access/groups";
import { adminRoutes, consolePages } from "./admin/routes";
import { type Answering, openAnswering } from "./answers/answering";
import { Relay } from "./answers/relay";
import { deadlineIn } from "./deadline";
import { Failure } from "./failure";
import { openApi } from "./http/api";
import { runJobs } from "./jobs";
import { documentGroups } from "./knowledge/documents/documents";
import type { OnAlert } from "./models/faults";
import { openReplies, type Replies } from "./replies/replies";
import { openServices, type Services } from "./services";
import type { Environment } from "./settings/environment";
import { Peers } from "./store/peers";
import type { Tool } from "./tools/tool";

export interface Docent extends Omit<Services, "close">, Omit<Answering, "close"> {
  replies: Replies;
  /** Aborts when the server closes. */
  signal: AbortSignal;
  fetch(request: Request): Response | Promise<Response>;
  /** Resolves once the forum's categories and groups are known. */
  ready(): Promise<void>;
  /** Begins the background work: reading the forum, indexing and catching up. */
  start(): void;
  /**
   * Takes no more questions, and gives the answers in progress some time. Then it ends the panel's,
   * keeping their text, leaves the forum's to the next process, and closes the store.
   */
  close(graceMs?: number): Promise<void>;
}

/** The whole server, as a request handler. */
export async function openDocent(
  environment: Environment,
  { tools }: { tools?: Tool[] } = {},
): Promise<Docent> {
  const onAlert: OnAlert = (kind, provider) => {
    log.error({ kind, provider }, "The model provider refused");
    replies.tellStaff({ kind, subject: provider, values: { provider }, quietMs: 86_400_000 });
  };
  const services = await openServices(environment, onAlert);
  const { settings, map, log } = services;
  const stopping = new AbortController();
  const { signal } = stopping;
  const refusing = new AbortController();
  setMaxListeners(0, signal);
  const peers = new Peers(services.leases.holder, services.store, log);
  const relay = new Relay({ ...services, peers });

  const answering = await openAnswering({
    ...services,
    tools,
    onQuotaSpent({ id, username }) {
      const alert = {
        kind: "quota_spent",
        subject: String(id),
        values: { username, bot: answering.bot.current.username },
        quietMs: 7 * 86_400_000,
      };
      if (settings.current.access.tellStaff) replies.tellStaff(alert);
    },
    onAlert,
  });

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

  const parts = {
    ...services,
    ...answering,
    peers,
    relay,
    ready,
    signal,
    draining: refusing.signal,
  };
  const replies = await openReplies({
    ...parts,
    hasRestrictedKnowledge: async () => {
      const { categories, trustLevel } = settings.current.knowledge;
      const documents = [...(await documentGroups(services.store)).values()];
      return (
        categories.length > 0 ||
        trustLevel !== undefined ||
        documents.some((groups) => !groups.includes(EVERYONE))
      );
    },
  });
  const { app, panel, signIn } = openApi({ ...parts, replies });

  const whole = { ...parts, replies, signIn };
  app.route("/api/admin", adminRoutes(whole)).route("/console", consolePages(whole));

  await peers.connect();

  let jobs: Promise<void> | undefined;
  function start(): void {
    jobs ??= runJobs(whole);
  }

  async function close(graceMs = 0): Promise<void> {
    refusing.abort();
    const idle = (): Promise<unknown> => Promise.allSettled([panel.idle(), replies.idle()]);
    if (graceMs > 0) await Promise.race([idle(), once(deadlineIn(graceMs), "abort")]);
    stopping.abort(new Failure("interrupted"));
    await Promise.allSettled([idle(), jobs]);
    await answering.close();
    await peers.close();
    await services.close();
  }

  return { ...parts, replies, fetch: (request) => app.fetch(request), start, close };
}
