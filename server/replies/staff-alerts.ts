import type { ForumMap } from "../access/forum-map";
import type { ForumClient } from "../discourse/forum-client";
import { createPost } from "../discourse/posting";
import type { Settings } from "../settings/settings";
import type { Leases } from "../store/leases";
import { readState, writeState } from "../store/state";
import type { Store } from "../store/store";
import { nameOf } from "./place";
import type { Standing } from "./standing";

interface Parts {
  forum: ForumClient;
  map: ForumMap;
  store: Store;
  leases: Leases;
  settings: Settings;
  standing: Standing;
  signal: AbortSignal;
}

export interface Alert {
  /** Names its title and text under `server.alerts`. */
  kind: string;
  values: Record<string, string | number>;
  /** Tells apart the alerts of one kind. Each is sent once in `quietMs`. */
  subject: string;
  quietMs: number;
}

/** Where the state keeps what an alert's PM is about, for commands given in it. */
export const subjectKey = (kind: string, place: string): string => `alert:${kind}:${place}`;

const RETRY_MS = 600_000;

/** PMs to staff about what only they can put right. */
export class StaffAlerts {
  constructor(private readonly parts: Parts) {}

  async send({ kind, values, subject, quietMs }: Alert): Promise<void> {
    const { forum, map, store, settings, standing, signal } = this.parts;
    const { replies } = settings.current;
    const texts = settings.textsIn();
    const key = `alerted:${kind}:${subject}`;
    if (replies.alertGroups.length === 0) return;
    const lease = await this.parts.leases.take(key);
    if (!lease) return;
    try {
      if (Date.now() - ((await readState<number>(store, key)) ?? 0) < quietMs) return;
      // Until it is known to be sent, it is held back only briefly.
      await writeState(store, key, Date.now() - quietMs + RETRY_MS);
      const message = {
        title: texts(`server.alerts.${kind}.title`, values),
        raw: texts(`server.alerts.${kind}.text`, values),
        recipients: replies.alertGroups.map((name) => map.forumNameOf(name)),
      };
      const post = await createPost(forum, message, { as: "bot", priority: "typing", signal });
      await writeState(store, key, Date.now());
      if (!post) return;
      const place = nameOf({ topicId: post.topic_id });
      await standing.updatePlace(place, { muted: 1 });
      await writeState(store, subjectKey(kind, place), subject);
    } finally {
      await lease.release();
    }
  }
}
