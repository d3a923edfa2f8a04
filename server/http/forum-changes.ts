import { z } from "zod";
import type { ForumMap } from "../access/forum-map";
import type { Answering } from "../answers/answering";
import type { WebhookEvent } from "../discourse/webhook-event";
import type { Log } from "../log";
import { eraseMember } from "../store/erase";
import type { Store } from "../store/store";
import type { SignIn } from "./sign-in";

interface Parts extends Pick<Answering, "members" | "sightings" | "pages"> {
  map: ForumMap;
  signIn: SignIn;
  store: Store;
  signal: AbortSignal;
  log: Log;
}

const ids = z.object({
  id: z.int().optional(),
  topic_id: z.int().nullish(),
  user_id: z.int().nullish(),
  email: z.string().nullish(),
});

/** Drops what a webhook shows to be out of date: sessions, permissions and recent checks. */
export async function applyForumChange(event: WebhookEvent, parts: Parts): Promise<void> {
  const { map, signIn, members, sightings, pages, signal, log } = parts;
  const { id, topic_id, user_id, email } = ids.safeParse(event.payload).data ?? {};
  const forgetTopic = (topicId: number | null | undefined): void => {
    for (const cache of [sightings, pages]) if (topicId) cache.forget(topicId);
  };
  const forgetRights = async (memberId?: number): Promise<void> => {
    for (const cache of [sightings, pages]) cache.forgetAll();
    if (memberId === undefined) members.forgetAll();
    else members.forget(memberId);
    await signIn.revoke(memberId);
  };

  if (event.type === "post") forgetTopic(topic_id);
  else if (event.type === "topic") forgetTopic(id);
  else if (event.type === "group_user" && user_id) await forgetRights(user_id);
  else if (event.type === "group") await forgetRights();
  else if (event.type === "category" && id) {
    for (const cache of [sightings, pages]) cache.forgetAll();
    map.doubt(id);
    map.learn(id, { priority: "reply", signal }).catch((err: unknown) => {
      if (!signal.aborted) log.warn({ err }, "A changed category could not be read");
    });
  } else if (event.type.startsWith("user") && id && event.name !== "user_logged_in") {
    await forgetRights(id);
    const isGone = event.name === "user_destroyed" || email?.endsWith("@anonymized.invalid");
    if (isGone) await eraseMember(parts.store, id);
  }
}
