import type { ForumMap } from "../access/forum-map";
import type { Quotas } from "../access/quotas";
import type { ForumClient } from "../discourse/forum-client";
import type { Log } from "../log";
import type { ChatModels } from "../models/chat";
import type { OnAlert } from "../models/faults";
import type { Meter } from "../models/meter";
import type { Environment } from "../settings/environment";
import type { Settings } from "../settings/settings";
import type { Store } from "../store/store";
import type { Network } from "./web/address-guard";

/** What the built-in tools are made from. */
export interface ToolServices {
  environment: Environment;
  settings: Settings;
  forum: ForumClient;
  map: ForumMap;
  meter: Meter;
  models: ChatModels;
  quotas: Quotas;
  store: Store;
  log: Log;
  onAlert?: OnAlert;
  /** For the services that the admin has chosen. */
  fetch?: typeof globalThis.fetch;
  /** For addresses that members and pages have written. */
  network?: Network;
  now?: () => number;
}
