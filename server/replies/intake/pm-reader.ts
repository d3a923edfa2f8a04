import { LRUCache } from "lru-cache";
import { type ForumClient, undefinedIfDenied } from "../../discourse/forum-client";
import { type ForumTopic, readTopic } from "../../discourse/topics";
import type { Channel, Peers } from "../../store/peers";

interface Parts {
  forum: ForumClient;
  peers: Peers;
  signal: AbortSignal;
}

/** The reply's audience comes from this read, so it serves only a post that follows at once. */
const SHARED_MS = 2000;

/** Reads PMs as the bot, since a webhook does not say who is in one. */
export class PmReader {
  /** The PMs that the bot was found not to be in. */
  readonly #others = new LRUCache<number, true>({ max: 10_000, ttl: 600_000 });
  /** By topic, the read around its first post, which two webhooks ask for. */
  readonly #openings = new LRUCache<number, Promise<ForumTopic | undefined>>({
    max: 100,
    ttl: SHARED_MS,
    ttlAutopurge: true,
  });
  readonly #invitations: Channel<number>;

  constructor(private readonly parts: Parts) {
    this.#invitations = parts.peers.channel("invited", (id) => this.#forget(id));
  }

  /** Someone may have joined, so no process goes by what it knew. */
  onInvitation(topicId: number): void {
    this.#forget(topicId);
    this.#invitations.send(topicId);
  }

  /**
   * The forum announces a new PM before its first post, by about the time that reading it takes.
   * The post may go to another process, so this spends only calls that are to spare.
   */
  readAhead(topicId: number): void {
    if (this.parts.forum.keyedBudget.room("typing") === 0) return;
    this.read(topicId, 1).catch(() => undefined);
  }

  /** Undefined if the bot is not in it, or if there is no room to ask. */
  async read(topicId: number, postNumber: number): Promise<ForumTopic | undefined> {
    const shared = postNumber === 1 && this.#openings.get(topicId);
    if (shared) return shared;
    if (this.#others.has(topicId) || this.parts.forum.keyedBudget.room("reply") === 0) return;
    const reading = this.#ask(topicId, postNumber);
    if (postNumber === 1) this.#openings.set(topicId, reading);
    return reading.catch((error: unknown) => {
      this.#openings.delete(topicId);
      throw error;
    });
  }

  async #ask(topicId: number, postNumber: number): Promise<ForumTopic | undefined> {
    const { forum, signal } = this.parts;
    const call = { as: "bot", priority: "reply", postNumber, signal } as const;
    const topic = await readTopic(forum, topicId, call).catch(undefinedIfDenied);
    if (!topic) this.#others.set(topicId, true);
    return topic;
  }

  #forget(topicId: number): void {
    this.#others.delete(topicId);
    this.#openings.delete(topicId);
  }
}
