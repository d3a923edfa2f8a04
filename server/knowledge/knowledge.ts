import { isWithinGroups, readableCategories } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import type { ForumClient } from "../discourse/forum-client";
import { type ForumPost, postUrl } from "../discourse/topics";
import type { WebhookEvent } from "../discourse/webhook-event";
import type { Log } from "../log";
import { openEmbedder } from "../models/embeddings/choice";
import type { Embedder } from "../models/embeddings/embedder";
import type { Meter } from "../models/meter";
import type { Environment } from "../settings/environment";
import { isOtherBot } from "../settings/groups/replies";
import type { Settings } from "../settings/settings";
import type { Leases } from "../store/leases";
import type { Store } from "../store/store";
import { BoostFacts } from "./crawl/boost-facts";
import { Crawler, type Reading } from "./crawl/crawler";
import { Scope } from "./crawl/scope";
import { TopicWriter } from "./crawl/topic-writer";
import { documentGroups, Documents } from "./documents/documents";
import { embedMissing, loadVectors } from "./embedding";
import {
  type IndexProgress,
  measureProgress,
  type OnProgress,
  progressReporter,
  stepOf,
} from "./index-progress";
import { openSearchIndex, type SearchIndex } from "./index/search-index";
import type { Library, Passage, Search } from "./passage";
import { passagesOf } from "./passages";
import { Retriever } from "./retriever";
import { Upkeep } from "./upkeep";
import { WakeableJob } from "./wakeable-job";

const REPORT_EVERY_MS = 30_000;

export interface KnowledgeParts {
  store: Store;
  leases: Leases;
  settings: Settings;
  environment: Environment;
  meter: Meter;
  log: Log;
  forum: ForumClient;
  map: ForumMap;
  /** In place of the one that the environment names. */
  embedder?: Embedder;
}

export type CatchUp = Omit<Reading, "afterPage"> & { onProgress?: OnProgress };

/** A forum's index: what fills it, keeps it true and searches it. */
export class Knowledge implements Library {
  readonly documents: Documents;
  readonly #index: SearchIndex;
  readonly #embedder: Embedder | undefined;
  readonly #scope: Scope;
  readonly #writer: TopicWriter;
  readonly #crawler: Crawler;
  readonly #retriever: Retriever;
  readonly #boosts: BoostFacts;
  readonly #upkeep: Upkeep;
  readonly #ownJobs: WakeableJob[];

  constructor(private readonly parts: KnowledgeParts) {
    const { store, leases, settings, environment, meter, log, forum, map } = parts;
    const embedder = (this.#embedder = parts.embedder ?? openEmbedder(environment, meter));
    const index = (this.#index = openSearchIndex(store, embedder?.model));
    const pauseMs = (): number => settings.current.knowledge.recheckSeconds * 1000;
    const embedding = new WakeableJob("Embedding", pauseMs, (signal) => this.#embed({ signal }));
    const boosting = new WakeableJob(
      "Reading tags and groups",
      () => pauseMs() * 2,
      async (signal) =>
        this.#boosts.refresh(this.#upkeep.isOurs && (await this.#crawler.done()) === 1, signal),
    );
    const reporting = new WakeableJob(
      "Measuring progress",
      () => REPORT_EVERY_MS,
      () => this.#logProgress(),
    );
    const standingBy = new WakeableJob("Preparing to search", pauseMs, (signal) =>
      this.#standBy(signal),
    );
    this.#ownJobs = [boosting, standingBy];
    this.documents = new Documents(store, index);
    this.#scope = new Scope(settings, map);
    this.#writer = new TopicWriter(
      store,
      index,
      (name) =>
        name?.toLowerCase() === environment.DOCENT_BOT_USERNAME.toLowerCase() ||
        isOtherBot(settings.current.replies, name),
      () => embedding.wake(),
    );
    const crawlParts = { store, forum, map, scope: this.#scope, writer: this.#writer };
    this.#crawler = new Crawler(crawlParts, index, settings);
    this.#boosts = new BoostFacts(crawlParts, index, settings, log);
    this.#retriever = new Retriever(index, embedder, log);
    this.#upkeep = new Upkeep(leases, [this.#crawler, embedding, reporting]);
    map.onChange(() => standingBy.wake());
    settings.onChange(() => {
      this.#inBackground(this.#boosts.apply());
      for (const job of this.#ownJobs) job.wake();
    });
  }

  /** Starts the index's thread, so that the first question does not wait for it. */
  start(): Promise<void> {
    return this.#boosts.apply();
  }

  async search(search: Search): Promise<Passage[]> {
    const { store, forum, map } = this.parts;
    const groups = await documentGroups(store);
    const shelves = [
      ...readableCategories(search.audience, map).filter((id) => this.#scope.includes(id)),
      ...[...groups].flatMap(([id, readers]) =>
        isWithinGroups(search.audience, readers, map) ? -id : [],
      ),
    ];
    const findings = await this.#retriever.find(search, shelves);
    return passagesOf(findings, (topicId, number) => postUrl(forum.url, topicId, number), groups);
  }

  /** Embeds a question ahead of its search. */
  prepare(question: string, signal: AbortSignal): Promise<void> {
    return this.#retriever.prepare(question, signal);
  }

  reconcilePosts(topicId: number, postIds: number[], found: ForumPost[]): Promise<number[]> {
    return this.#writer.reconcile(topicId, postIds, found);
  }

  revisitTopic(topicId: number): void {
    this.#inBackground(this.#crawler.revisits.add(topicId));
  }

  onWebhook(event: WebhookEvent): void {
    this.#inBackground(this.#crawler.follow(event));
  }

  /** All background work, until the signal aborts. */
  async run(signal: AbortSignal): Promise<void> {
    const { log } = this.parts;
    await Promise.all([this.#upkeep, ...this.#ownJobs].map((job) => job.run(signal, log)));
  }

  /** Reads and embeds what is missing, in the foreground. */
  async catchUp({ onProgress, ...reading }: CatchUp = {}): Promise<void> {
    const report = progressReporter(() => this.progress(), onProgress);
    await this.#crawler.catchUp({ ...reading, afterPage: () => report() });
    await this.#boosts.refresh(true, reading.signal);
    await report(true);
    await this.#embed({
      signal: reading.signal,
      afterBatch: () => report(),
    });
    await report(true);
  }

  async isEmpty(): Promise<boolean> {
    return !(await this.parts.store.db
      .selectFrom("sections")
      .select("id")
      .limit(1)
      .executeTakeFirst());
  }

  async progress(): Promise<IndexProgress> {
    return measureProgress(this.parts.store, this.#embedder, await this.#crawler.done());
  }

  /** Call it once `run` has returned. */
  async close(): Promise<void> {
    await Promise.all([this.#index.close(), this.#embedder?.close()]);
  }

  /** `docent index` beside a running server would otherwise pay for the same texts. */
  async #embed(options: Parameters<typeof embedMissing>[2] = {}): Promise<void> {
    if (!this.#embedder) return;
    await this.parts.leases.exclusively("embedding", options.signal, (signal) =>
      embedMissing(this.#index, this.#embedder, { ...options, signal }),
    );
  }

  /** What a search needs, and the process that keeps the index learns along the way. */
  async #standBy(signal: AbortSignal): Promise<void> {
    if (this.#upkeep.isOurs) return;
    await Promise.all([this.#crawler.learnRights(signal), loadVectors(this.#index, signal)]);
  }

  async #logProgress(): Promise<void> {
    if (!this.parts.map.loaded) return;
    const progress = await this.progress();
    if (progress.phase !== "ready") this.parts.log.info(`${stepOf(progress)}, ${progress.detail}`);
  }

  #inBackground(work: Promise<unknown>): void {
    work.catch((err: unknown) => this.parts.log.warn({ err }, "Updating the index failed"));
  }
}

export async function openKnowledge(parts: KnowledgeParts): Promise<Knowledge> {
  const knowledge = new Knowledge(parts);
  await knowledge.start();
  return knowledge;
}
