import { LRUCache } from "lru-cache";
import type { Allowance } from "../discourse/allowance";
import { type Call, type ForumClient, undefinedIfDenied } from "../discourse/forum-client";
import { listTopics, readTopic, type TopicSummary } from "../discourse/topics";

/** How long the forum's word on who can see something holds. */
export const CHECK_HOLDS_MS = 60_000;

const MOST_LISTED = 100;
const MOST_READ_SINGLY = 8;

type Look = Call & { allowance: Allowance };
type Sighting = { topic: TopicSummary; at: number };

/** Asks the forum which topics a given caller can open right now. */
export class Sightings {
  readonly #byTopic = new LRUCache<number, Map<string, Sighting>>({
    max: 20_000,
    ttl: CHECK_HOLDS_MS,
  });

  constructor(private readonly forum: ForumClient) {}

  forget(topicId: number): void {
    this.#byTopic.delete(topicId);
  }

  forgetAll(): void {
    this.#byTopic.clear();
  }

  /** A topic that is missing from the result is out of reach, or could not be checked. */
  async topics(topicIds: number[], look: Look): Promise<Map<number, TopicSummary>> {
    const at = Date.now();
    const caller = JSON.stringify(look.as);
    const wanted = new Set(topicIds);
    const seen = new Map<number, TopicSummary>();
    const unseen = (): number[] => [...wanted].filter((id) => !seen.has(id));
    const note = (topic: TopicSummary): void => {
      const { id, title, archetype, category_id, visible, tags } = topic;
      const summary = { id, title, archetype, category_id, visible, tags };
      seen.set(id, summary);
      const sightings = this.#byTopic.get(id) ?? new Map<string, Sighting>();
      this.#byTopic.set(id, sightings.set(caller, { topic: summary, at }));
    };

    for (const id of wanted) {
      const sighting = this.#byTopic.get(id)?.get(caller);
      if (sighting && at - sighting.at < CHECK_HOLDS_MS) seen.set(id, sighting.topic);
    }
    if (unseen().length > 1 && look.allowance.claim(look.as)) {
      const ids = unseen().slice(0, MOST_LISTED);
      const listed = await listTopics(this.forum, ids, look).catch(undefinedIfDenied);
      for (const topic of listed ?? []) if (wanted.has(topic.id)) note(topic);
    }
    // Lists leave out PMs and whatever the caller has muted.
    const reads = unseen()
      .slice(0, MOST_READ_SINGLY)
      .filter(() => look.allowance.claim(look.as))
      .map((id) => readTopic(this.forum, id, look).catch(undefinedIfDenied));
    for (const topic of await Promise.all(reads)) if (topic && !topic.deleted_at) note(topic);
    return seen;
  }
}
