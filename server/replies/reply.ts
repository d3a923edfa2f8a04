import type { Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import type { Members } from "../access/members";
import type { Quotas } from "../access/quotas";
import type { Prompts } from "../agent/prompts";
import type { Answers } from "../answers/answers";
import type { Allowance } from "../discourse/allowance";
import type { BotProfile } from "../discourse/bot-profile";
import type { ForumClient } from "../discourse/forum-client";
import type { Log } from "../log";
import type { Settings } from "../settings/settings";
import type { Lease } from "../store/leases";
import type { Store } from "../store/store";
import type { Background } from "./background";
import type { HandOver } from "./hand-over";
import type { Entry, Inbox } from "./inbox";
import type { LiveAnswers } from "./live-answers";
import type { Outbox } from "./outbox";
import type { QuickChat } from "./quick-chat";
import type { Hints, Scene } from "./scenes/scene";
import type { Standing } from "./standing";

export interface ResponderParts {
  forum: ForumClient;
  map: ForumMap;
  bot: BotProfile;
  settings: Settings;
  store: Store;
  quotas: Quotas;
  members: Members;
  answers: Answers;
  prompts: Prompts;
  inbox: Inbox;
  /** On the place that is being answered. */
  lease: Lease;
  outbox: Outbox;
  standing: Standing;
  hints: Hints;
  background: Background;
  live: LiveAnswers;
  handOver: HandOver;
  quickChat: QuickChat;
  hasRestrictedKnowledge: () => Promise<boolean>;
  /** Runs what should follow a reply without holding up the next. */
  afterwards: (name: string, work: Promise<unknown>) => void;
  onAsked: (member: Member) => void;
  /** Follows the server and the lease only until the reply is over. */
  signal: AbortSignal;
  log: Log;
}

/** One inbox entry while it is being answered. */
export interface Reply {
  entry: Entry;
  scene: Scene;
  allowance: Allowance;
  parts: ResponderParts;
}
