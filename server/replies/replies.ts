import { LRUCache } from "lru-cache";
import type { Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import type { Quotas } from "../access/quotas";
import type { Answering } from "../answers/answering";
import type { Answer, Delivery } from "../answers/question";
import type { Relay } from "../answers/relay";
import { following } from "../deadline";
import type { ForumClient } from "../discourse/forum-client";
import type { WebhookEvent } from "../discourse/webhook-event";
import type { Knowledge } from "../knowledge/knowledge";
import type { Log } from "../log";
import type { Environment } from "../settings/environment";
import type { Settings } from "../settings/settings";
import type { Leases } from "../store/leases";
import type { Peers } from "../store/peers";
import type { Store } from "../store/store";
import { Background } from "./background";
import { grantBadge } from "./badge";
import { Dispatcher } from "./dispatcher";
import { HandOver } from "./hand-over";
import { HeadStart } from "./head-start";
import { Inbox } from "./inbox";
import { CatchUp } from "./intake/catch-up";
import { Cursors } from "./intake/cursors";
import { Intake } from "./intake/intake";
import { LiveAnswers } from "./live-answers";
import { Outbox } from "./outbox";
import { type Preview, preview } from "./preview";
import { QuickChat } from "./quick-chat";
import { respond } from "./responder";
import type { Hints } from "./scenes/scene";
import { type Alert, StaffAlerts } from "./staff-alerts";
import { Standing } from "./standing";
import { UnansweredLimit } from "./unanswered-limit";

interface Parts extends Omit<Answering, "close"> {
  environment: Environment;
  store: Store;
  leases: Leases;
  peers: Peers;
  relay: Relay;
  quotas: Quotas;
  settings: Settings;
  forum: ForumClient;
  map: ForumMap;
  knowledge: Knowledge;
  hasRestrictedKnowledge: () => Promise<boolean>;
  ready: () => Promise<void>;
  draining: AbortSignal;
  signal: AbortSignal;
  log: Log;
}

export interface Replies {
  /** False without a key for the bot's account. */
  isOn: boolean;
  standing: Standing;
  live: LiveAnswers;
  handOver: HandOver;
  headStart: HeadStart;
  quickChat: QuickChat;
  receive(event: WebhookEvent): Promise<void>;
  /** Takes up what is waiting, such as the messages of a process that has ended. */
  takeUp(): void;
  /** Looks for messages whose webhooks were lost, and takes up what is waiting. */
  catchUp(): Promise<void>;
  onAsked(member: Member): void;
  tellStaff(alert: Alert): void;
  preview(request: Preview, delivery: Delivery): Promise<Answer>;
  /** Resolves when no reply, nor anything that follows one, is under way. */
  idle(): Promise<void>;
}

const HINTS_HOLD_MS = 20_000;

/** Puts together the bot's life as a forum member. */
export async function openReplies(given: Parts): Promise<Replies> {
  const { store, answers, signal, log } = given;
  const isOn = given.environment.DOCENT_BOT_KEY !== undefined;
  const hints: Hints = new LRUCache({ max: 500, ttl: HINTS_HOLD_MS });
  const inbox = new Inbox(store, given.quotas);
  const standing = new Standing(store);
  const base = { ...given, inbox, standing, hints, condenser: answers.condenser };

  const followUps = new Set<Promise<unknown>>();
  function afterwards(name: string, work: Promise<unknown>): void {
    const followed = work
      .catch((err: unknown) => signal.aborted || log.warn({ err }, `${name} failed`))
      .finally(() => followUps.delete(followed));
    followUps.add(followed);
  }

  const headStart = new HeadStart(base);
  const parts = {
    ...base,
    afterwards,
    headStart,
    onAsked(member: Member): void {
      headStart.onAnswered(member);
      afterwards("Granting the badge", grantBadge(member, base));
    },
    background: new Background(base),
    live: new LiveAnswers(base),
    handOver: new HandOver(base),
    quickChat: new QuickChat(base),
  };
  const dispatcher = new Dispatcher({
    ...base,
    unanswered: new UnansweredLimit(given.environment.DOCENT_KEYED_CALLS_PER_MINUTE),
    async respond(entry, lease) {
      await given.ready();
      return following([signal, lease.signal], (own) => {
        const held = { ...parts, lease, signal: own.signal };
        return respond(entry, { ...held, outbox: new Outbox(held) });
      });
    },
  });
  const alerts = new StaffAlerts(base);
  const cursors = isOn ? await Cursors.open(store) : undefined;
  const intake = cursors && new Intake({ ...base, cursors });
  const catchUp = cursors && intake && new CatchUp({ ...base, intake, cursors });

  return {
    ...parts,
    isOn,
    async receive(event) {
      if (!intake) return;
      await intake.receive(event);
      dispatcher.wake();
    },
    takeUp: () => void (isOn && dispatcher.wake()),
    async catchUp() {
      if (!catchUp) return;
      dispatcher.wake();
      await catchUp.run().finally(() => dispatcher.wake());
    },
    preview: (request, delivery) => preview(request, delivery, parts),
    tellStaff: (alert) => void (isOn && afterwards("Telling staff", alerts.send(alert))),
    async idle() {
      await dispatcher.idle();
      await Promise.all(followUps);
    },
  };
}
