import type { Hono } from "hono";
import { mayReadCategory } from "../access/audience";
import type { Answering } from "../answers/answering";
import type { Relay } from "../answers/relay";
import type { WebhookEvent } from "../discourse/webhook-event";
import { Conversations } from "../panel/conversations";
import { panelPlace, turnsOf } from "../panel/history";
import { Panel } from "../panel/panel";
import type { Asker } from "../panel/panel-question";
import { panelConversation } from "../replies/hand-over-sources";
import type { Replies } from "../replies/replies";
import type { Services } from "../services";
import { publicUrlOf } from "../settings/environment";
import type { Peers } from "../store/peers";
import { writeState } from "../store/state";
import { createApp } from "./app";
import { forumChanges } from "./forum-changes";
import { forumRoutes } from "./forum-routes";
import { panelRoutes } from "./panel-routes";
import { readinessOf } from "./readiness";
import type { SignedIn } from "./requests";
import { sessionRoutes } from "./session-routes";
import { SignIn } from "./sign-in";
import { webhookRoute } from "./webhook-route";

interface Parts extends Omit<Services, "close">, Omit<Answering, "close"> {
  replies: Replies;
  ready: () => Promise<void>;
  peers: Peers;
  relay: Relay;
  draining: AbortSignal;
  signal: AbortSignal;
}

/** Puts together the routes that the forum and its members' browsers call. */
export function openApi(parts: Parts): { app: Hono<SignedIn>; panel: Panel; signIn: SignIn } {
  const { environment, store, forum, map, knowledge, replies, bot, log } = parts;
  const { standing } = replies;
  const signIn = new SignIn({
    ...parts,
    secret: environment.DOCENT_CONNECT_SECRET,
    returnUrl: `${publicUrlOf(environment)}/api/session`,
  });
  const conversations = new Conversations(store);
  const canHandOver = (): boolean => replies.isOn && replies.handOver.isOffered;

  async function handOverFromPanel({ member }: Asker, id: string): Promise<number> {
    await conversations.summary(member.id, id);
    const turns = turnsOf(await conversations.exchanges(id, 10));
    return replies.handOver.start(member, panelConversation(id, turns, member, bot.current.name));
  }

  const panel = new Panel({
    ...parts,
    conversations,
    onAsked: (member) => replies.onAsked(member),
    isHandedOver: async (id) =>
      ((await standing.place(panelPlace(id)))?.quiet_until ?? 0) > Date.now(),
    handOverOf: (asker, id) =>
      canHandOver()
        ? async () => {
            const url = `${forum.url}/t/${await handOverFromPanel(asker, id)}`;
            return parts.settings.textsIn(asker.locale)("server.hand_over.done", { url });
          }
        : undefined,
  });

  const applyChange = forumChanges({ ...parts, signIn });
  async function receive(event: WebhookEvent): Promise<void> {
    await applyChange(event);
    knowledge.onWebhook(event);
    await replies.receive(event);
    await writeState(store, `webhook:${event.type}`, Date.now());
  }

  const app = createApp({
    forumUrl: forum.url,
    settings: parts.settings,
    signIn,
    session: sessionRoutes({
      ...parts,
      signIn,
      standingOf: async (member) => ({
        canHandOver: canHandOver(),
        optedOut: (await standing.member(member.id)).opted_out > 0,
        autoReplyCategories: Object.entries(parts.settings.current.replies.autoReply)
          .flatMap(([id, { mode }]) => (mode === "whisper" ? [] : Number(id)))
          .filter((id) => mayReadCategory([{ kind: "member", member }], id, map)),
      }),
    }),
    webhook: webhookRoute(environment.DOCENT_WEBHOOK_SECRET, receive),
    memberRoutes: [panelRoutes(panel, conversations), forumRoutes({ ...parts, handOverFromPanel })],
    readiness: readinessOf(parts),
    log,
  });
  return { app, panel, signIn };
}
