import type { ForumMap } from "../../access/forum-map";
import type { ForumClient } from "../../discourse/forum-client";
import type { Store } from "../../store/store";
import type { Scope } from "./scope";
import type { TopicWriter } from "./topic-writer";

export interface CrawlParts {
  store: Store;
  forum: ForumClient;
  map: ForumMap;
  scope: Scope;
  writer: TopicWriter;
}
