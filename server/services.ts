import { ForumMap } from "./access/forum-map";
import { Quotas } from "./access/quotas";
import { ForumClient, type LedgerOf } from "./discourse/forum-client";
import { UsageError } from "./failure";
import { type Knowledge, openKnowledge } from "./knowledge/knowledge";
import { createLog, type Log } from "./log";
import { openEmbedder } from "./models/embeddings/choice";
import type { Embedder } from "./models/embeddings/embedder";
import type { OnAlert } from "./models/faults";
import { Meter } from "./models/meter";
import { type Environment, secretsOf } from "./settings/environment";
import { Settings } from "./settings/settings";
import { Leases } from "./store/leases";
import { changeState } from "./store/state";
import { openStore, type Store } from "./store/store";

/** What works without a forum. */
export interface Base {
  environment: Environment;
  log: Log;
  store: Store;
  leases: Leases;
  settings: Settings;
  meter: Meter;
  quotas: Quotas;
  close(): Promise<void>;
}

export interface Services extends Base {
  forum: ForumClient;
  map: ForumMap;
  knowledge: Knowledge;
  embedder?: Embedder;
}

export async function openBase(environment: Environment): Promise<Base> {
  const log = createLog(environment.DOCENT_LOG_LEVEL, secretsOf(environment));
  const store = await openStore(environment);
  const settings = await Settings.open(store);
  const [meter, quotas] = [new Meter(store, settings, log), new Quotas(store, settings)];
  const leases = new Leases(store, log);
  const close = (): Promise<void> => leases.close().then(() => store.db.destroy());
  return { environment, log, store, leases, settings, meter, quotas, close };
}

/** Opens the store and index for a forum. Nothing is read from the forum yet. */
export async function openServices(environment: Environment, onAlert?: OnAlert): Promise<Services> {
  if (!environment.DISCOURSE_URL) {
    throw new UsageError("DISCOURSE_URL is not set. Run `docent setup`, or set it yourself.");
  }
  const base = await openBase(environment);
  const ledgerOf: LedgerOf = (name, mustLast) =>
    mustLast || base.store.engine === "postgres"
      ? (change) => changeState(base.store, `budget:${name}`, change)
      : undefined;
  const forum = new ForumClient(environment.DISCOURSE_URL, environment, undefined, ledgerOf);
  const map = new ForumMap(forum);
  const embedder = openEmbedder(environment, base.meter, onAlert);
  const knowledge = await openKnowledge({ ...base, forum, map, embedder });
  async function close(): Promise<void> {
    await knowledge.close();
    await base.close();
  }
  return { ...base, forum, map, knowledge, embedder, close };
}
