import { EventEmitter, once } from "node:events";
import type { LiveEvent, ProgressEvent } from "../../protocol/events";
import type { Member } from "../access/audience";
import type { Sightings } from "../access/sightings";
import { Broadcast, type Feed, feedOf } from "../answers/broadcast";
import { deadlineIn } from "../deadline";
import { Allowance } from "../discourse/allowance";
import type { ForumClient } from "../discourse/forum-client";
import type { Settings } from "../settings/settings";
import type { Scene, Sent } from "./scenes/scene";

export interface LiveDraft {
  emit(event: ProgressEvent): void;
  end(posted?: Sent): void;
}

interface Live {
  scene: Scene;
  whisper: boolean;
  broadcast: Broadcast<LiveEvent>;
}

const WAIT_MS = 6000;
const MOST_WATCHERS = 500;
const IDLE: LiveEvent = { type: "idle" };

/** Shows an answer to the readers of its topic while it is being written. */
export class LiveAnswers {
  readonly #byTopic = new Map<number, Live>();
  readonly #starts = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly parts: { forum: ForumClient; sightings: Sightings; settings: Settings },
  ) {}

  open(scene: Scene, whisper: boolean): LiveDraft | undefined {
    if (!("topicId" in scene.place)) return undefined;
    const { topicId } = scene.place;
    const broadcast = new Broadcast<LiveEvent>(
      (progress) => ({ type: "draft", ...progress, whisper }),
      MOST_WATCHERS,
    );
    this.#byTopic.set(topicId, { scene, whisper, broadcast });
    this.#starts.emit(String(topicId));
    return {
      emit: broadcast.emit,
      end: (posted) => {
        this.#byTopic.delete(topicId);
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
      if (live && (await this.#mayWatch(live, topicId, member, signal))) return live.broadcast.feed;
      await once(this.#starts, String(topicId), { signal }).catch(() => undefined);
    }
    return feedOf(IDLE);
  }

  async #mayWatch(
    { scene, whisper }: Live,
    topicId: number,
    member: Member,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { forum, sightings } = this.parts;
    const isAsker = member.id === scene.trigger.author.id;
    // Who else may read whispers is a site setting that our keys cannot see.
    if (whisper) return isAsker && scene.trigger.whisper;
    if (scene.isPublic || isAsker || scene.people.some(({ id }) => id === member.id)) return true;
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
