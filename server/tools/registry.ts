import type { ForumMap } from "../access/forum-map";
import type { Quotas } from "../access/quotas";
import type { ForumClient } from "../discourse/forum-client";
import type { Log } from "../log";
import type { ChatModels } from "../models/chat";
import type { Meter } from "../models/meter";
import type { Environment } from "../settings/environment";
import type { Settings } from "../settings/settings";
import type { Store } from "../store/store";
import { searchForum } from "./search-forum";
import type { Tool, ToolContext } from "./tool";

export interface ToolOptions {
  environment: Environment;
  settings: Settings;
  forum: ForumClient;
  map: ForumMap;
  meter: Meter;
  models: ChatModels;
  quotas: Quotas;
  store: Store;
  log: Log;
  /** Tools of the program that embeds Docent. */
  tools?: Tool[];
}

export interface Tools {
  offeredTo(context: ToolContext): Tool[];
  close(): Promise<void>;
}

export function openTools({ tools = [] }: ToolOptions): Promise<Tools> {
  return Promise.resolve({
    offeredTo: () => [searchForum, ...tools],
    close: () => Promise.resolve(),
  });
}
