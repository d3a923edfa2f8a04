import { setTimeout as sleep } from "node:timers/promises";
import type { WebhookEvent } from "../../discourse/webhook-event";
import type { Log } from "../../log";
import type { Settings } from "../../settings/settings";
import { removeSources, type SearchIndex } from "../index/search-index";
import { WakeableJob } from "../wakeable-job";
import type { CrawlParts } from "./crawl-parts";
import { Feed } from "./feed";
import { Hints } from "./hints";
import { Revisits } from "./revisits";

/** A long backfill looks back at the newest posts this often. */
const PAGES_BETWEEN_LOOKS = 150;

/** A page of posts can cost the forum a second, so a slow forum is looked at less often. */
const FORUM_TIME_SHARE = 0.04;
const MOST_SLOWING = 8;

/** A webhook that another process received is found in the queue this soon. */
const QUEUE_POLL_MS = 250;

export interface Reading {
  signal?: AbortSignal;
  /** Reads every post again, not only those that are missing. */
  all?: boolean;
  postsPerMinute?: number;
  afterPage?: () => Promise<void>;
}

/** Keeps the index in line with the forum. */
export class Crawler {
  readonly revisits: Revisits;
  readonly #feeds: Feed[];
  readonly #hints: Hints;
  readonly #feedJobs: WakeableJob[];
  readonly #revisitJob: WakeableJob;
  #preparing?: Promise<void>;
  #learning?: Promise<number[]>;
  #scope = "";

  constructor(
    private readonly parts: CrawlParts,
    private readonly index: SearchIndex,
    settings: Settings,
  ) {
    const pauseMs = (): number => settings.current.knowledge.recheckSeconds * 1000;
    this.revisits = new Revisits(parts, () => this.#revisitJob.wake());
    this.#hints = new Hints(parts, this.revisits);
    this.#feeds = [
      new Feed("public", parts, this.revisits),
      new Feed("restricted", parts, this.revisits),
    ];
    this.#revisitJob = new WakeableJob(
      "Reading changed topics",
      pauseMs,
      async (signal) => {
        // Before the categories are known, every topic would seem to be out of scope.
        if (!parts.map.loaded) await this.#prepare(signal);
        await this.revisits.drain(signal);
      },
      () => QUEUE_POLL_MS,
    );
    this.#feedJobs = this.#feeds.map((feed) => {
      // Calls with a key come out of the small allowance that replies need.
      const slowness = feed.kind === "restricted" ? 2 : 1;
      let lookMs = 0;
      const pause = (): number =>
        Math.min(Math.max(pauseMs(), lookMs / FORUM_TIME_SHARE), pauseMs() * MOST_SLOWING) *
        slowness;
      return new WakeableJob(`Reading ${feed.kind} posts`, pause, async (signal) => {
        const startedAt = performance.now();
        await this.#look(feed, signal);
        lookMs = performance.now() - startedAt;
      });
    });
    settings.onChange(() => this.#rescope());
    parts.map.onChange(() => this.#rescope());
  }

  /** The share of the forum that has been read, from 0 to 1. */
  async done(): Promise<number> {
    const needed = this.#feeds.filter((feed) => feed.isNeeded);
    const shares = await Promise.all(needed.map((feed) => feed.done()));
    return this.parts.map.loaded ? Math.min(1, ...shares) : 0;
  }

  follow(event: WebhookEvent): Promise<void> {
    return this.#hints.follow(event);
  }

  async run(signal: AbortSignal, log: Log): Promise<void> {
    await Promise.all([this.#revisitJob, ...this.#feedJobs].map((job) => job.run(signal, log)));
  }

  async catchUp({ signal, all, postsPerMinute = Infinity, afterPage }: Reading): Promise<void> {
    await this.#prepare(signal);
    for (const feed of this.#feeds) await feed.resume(all);
    for (const feed of this.#feeds.filter((it) => it.isNeeded)) {
      await feed.readNewest(signal);
      while (feed.isBackfilling) {
        const startedAt = performance.now();
        const dueAt = startedAt + ((await feed.step(signal)) * 60_000) / postsPerMinute;
        await afterPage?.();
        if (dueAt > performance.now())
          await sleep(dueAt - performance.now(), undefined, { signal });
      }
    }
    await this.revisits.drain(signal);
  }

  /** Learns who may read what, as a search must know. Returns the categories that are indexed. */
  learnRights(signal?: AbortSignal): Promise<number[]> {
    return (this.#learning ??= this.#learn(signal).finally(() => (this.#learning = undefined)));
  }

  async #learn(signal?: AbortSignal): Promise<number[]> {
    const { store, map, scope } = this.parts;
    if (!map.loaded) await map.refresh({ priority: "index", signal });
    const rows = await store.db
      .selectFrom("sources")
      .select("shelf")
      .distinct()
      .where("shelf", ">", 0)
      .execute();
    const shelves = rows.map(({ shelf }) => shelf);
    await scope.learn([...map.categories.keys(), ...shelves], signal);
    return shelves;
  }

  /** Most changes of settings leave the scope as it was, and need no call to the forum. */
  #rescope(): void {
    const scope = this.parts.scope.describe();
    if (scope !== this.#scope) for (const job of this.#feedJobs) job.wake();
    this.#scope = scope;
  }

  async #look(feed: Feed, signal: AbortSignal): Promise<void> {
    await this.#prepare(signal);
    await feed.resume();
    if (!feed.isNeeded) return;
    let pages = 0;
    do {
      if (pages++ % PAGES_BETWEEN_LOOKS === 0) await feed.readNewest(signal);
      await feed.step(signal);
      await feed.resume();
    } while (feed.isBackfilling);
  }

  #prepare(signal?: AbortSignal): Promise<void> {
    return (this.#preparing ??= this.#settleScope(signal).finally(
      () => (this.#preparing = undefined),
    ));
  }

  /** Drops whatever is no longer in scope. */
  async #settleScope(signal?: AbortSignal): Promise<void> {
    const { store, forum, map, scope } = this.parts;
    for (const shelf of await this.learnRights(signal)) {
      // A revoked key also makes categories vanish, and must not cost the whole index.
      const isInDoubt = forum.hasReaderKey && !map.categories.has(shelf);
      if (scope.includes(shelf) || isInDoubt) continue;
      const topics = await store.db
        .selectFrom("sources")
        .select("id")
        .where("shelf", "=", shelf)
        .execute();
      await removeSources(
        this.index,
        topics.map(({ id }) => id),
      );
    }
  }
}
