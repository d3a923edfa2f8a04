import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { LRUCache } from "lru-cache";
import type { LiveEvent, ProgressEvent } from "../../protocol/events";
import type { Member } from "../access/audience";
import type { Sightings } from "../access/sightings";
import { Broadcast, type Feed, feedOf } from "../answers/broadcast";
import type { Relay } from "../answers/relay";
import { deadlineIn } from "../deadline";
import { Allowance } from "../discourse/allowance";
import type { ForumClient } from "../discourse/forum-client";
import type { Settings } from "../settings/settings";
import type { Channel, Peers } from "../store/peers";
import { PLACE_LEASE } from "./inbox";
import { nameOf } from "./place";
import type { Scene, Sent } from "./scenes/scene";

export interface LiveDraft {
  emit(event: ProgressEvent): void;
  end(posted?: Sent): void;
}

interface Parts {
  forum: ForumClient;
  sightings: Sightings;
  settings: Settings;
  peers: Peers;
  relay: Relay;
}

/** What every process knows of an answer being written. */
interface Notice {
  id: string;
  topicId: number;
  /** Those who surely may read it, and who else may. */
  memberIds: number[];
  others: "all" | "readers" | "none";
}

type Live = Notice & { feed: Feed<LiveEvent> };

const WAIT_MS = 6000;
const MOST_WATCHERS = 500;
const IDLE: LiveEvent = { type: "idle" };

function watchersOf(scene: Scene, whisper: boolean): Pick<Notice, "memberIds" | "others"> {
  const { trigger, people, isPublic } = scene;
  // Who else may read whispers is a site setting that our keys cannot see.
  if (whisper) return { memberIds: trigger.whisper ? [trigger.author.id] : [], others: "none" };
  const memberIds = [trigger.author, ...people].map(({ id }) => id);
  return { memberIds, others: isPublic ? "all" : "readers" };
}

/** Shows an answer to the readers of its topic while it is being written, in any process. */
export class LiveAnswers {
  /** A killed process never says that its answers have ended. */
  readonly #byTopic = new LRUCache<number, Live>({ max: 10_000, ttl: 600_000 });
  readonly #starts = new EventEmitter().setMaxListeners(0);
  readonly #opened: Channel<Notice>;
  readonly #ended: Channel<Notice>;

  constructor(private readonly parts: Parts) {
    this.#opened = parts.peers.channel("live", (notice, holder) => {
      const name = PLACE_LEASE + nameOf({ topicId: notice.topicId });
      this.#add({ ...notice, feed: parts.relay.follow(notice.id, { name, holder }) });
    });
    this.#ended = parts.peers.channel("live ended", (notice) => this.#remove(notice));
  }

  open(scene: Scene, whisper: boolean): LiveDraft | undefined {
    if (!("topicId" in scene.place)) return undefined;
    const notice = {
      id: randomUUID(),
      topicId: scene.place.topicId,
      ...watchersOf(scene, whisper),
    };
    const broadcast = new Broadcast<LiveEvent>(
      (progress) => ({ type: "draft", ...progress, whisper }),
      MOST_WATCHERS,
    );
    const withdraw = this.parts.relay.offer(notice.id, broadcast.feed);
    this.#add({ ...notice, feed: broadcast.feed });
    this.#opened.send(notice);
    return {
      emit: broadcast.emit,
      end: (posted) => {
        withdraw();
        this.#remove(notice);
        this.#ended.send(notice);
        const postNumber = posted?.postNumber;
        broadcast.end(
          posted && postNumber ? { type: "posted", postId: posted.id, postNumber } : IDLE,
        );
      },
    };
  }

  /** A member who may not read the answer cannot tell that there is one, even by the wait. */
  async watch(topicId: number, member: Member, left: AbortSignal): Promise<Feed<LiveEvent>> {
    const waitMs = WAIT_MS + this.parts.settings.current.replies.delaySeconds * 1000;
    const signal = AbortSignal.any([left, deadlineIn(waitMs)]);
    while (!signal.aborted) {
      const live = this.#byTopic.get(topicId);
      if (live && (await this.#mayWatch(live, member, signal))) return live.feed;
      await once(this.#starts, String(topicId), { signal }).catch(() => undefined);
    }
    return feedOf(IDLE);
  }

  #add(live: Live): void {
    this.#byTopic.set(live.topicId, live);
    this.#starts.emit(String(live.topicId));
  }

  #remove({ id, topicId }: Notice): void {
    if (this.#byTopic.get(topicId)?.id === id) this.#byTopic.delete(topicId);
  }

  async #mayWatch(
    { topicId, memberIds, others }: Notice,
    member: Member,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { forum, sightings } = this.parts;
    if (others === "all" || memberIds.includes(member.id)) return true;
    if (others === "none") return false;
    const allowance = new Allowance(Math.min(1, forum.keyedBudget.room("index")));
    const look = {
      as: { readAs: member.username },
      priority: "typing",
      allowance,
      signal,
    } as const;
    return sightings.topics([topicId], look).then(
      (seen) => seen.has(topicId),
      () => false,
    );
  }
}
