import { z } from "zod";
import type { ForumMap } from "../access/forum-map";
import type { Answering } from "../answers/answering";
import type { WebhookEvent } from "../discourse/webhook-event";
import type { Log } from "../log";
import { eraseMember } from "../store/erase";
import type { Peers } from "../store/peers";
import type { Store } from "../store/store";
import type { SignIn } from "./sign-in";

interface Parts extends Pick<Answering, "members" | "sightings" | "pages"> {
  map: ForumMap;
  signIn: SignIn;
  store: Store;
  peers: Peers;
  signal: AbortSignal;
  log: Log;
}

type Change =
  | { of: "topic" | "category"; id: number }
  /** One member's, or everyone's. */
  | { of: "rights"; id?: number; isGone?: boolean };

const ids = z.object({
  id: z.int().optional(),
  topic_id: z.int().nullish(),
  user_id: z.int().nullish(),
  email: z.string().nullish(),
});

function changeIn({ type, name, payload }: WebhookEvent): Change | undefined {
  const { id, topic_id, user_id, email } = ids.safeParse(payload).data ?? {};
  if (type === "post" && topic_id) return { of: "topic", id: topic_id };
  if ((type === "topic" || type === "category") && id) return { of: type, id };
  if (type === "group_user" && user_id) return { of: "rights", id: user_id };
  if (type === "group") return { of: "rights" };
  if (!type.startsWith("user") || !id || name === "user_logged_in") return undefined;
  const isGone = name === "user_destroyed" || email?.endsWith("@anonymized.invalid");
  return { of: "rights", id, isGone };
}

function forget({ of, id }: Change, parts: Parts): void {
  const { map, members, sightings, pages, signal, log } = parts;
  if (of === "topic") return [sightings, pages].forEach((cache) => cache.forget(id));
  for (const cache of [sightings, pages]) cache.forgetAll();
  if (of === "rights") return id === undefined ? members.forgetAll() : members.forget(id);
  map.doubt(id);
  map.learn(id, { priority: "reply", signal }).catch((err: unknown) => {
    if (!signal.aborted) log.warn({ err }, "A changed category could not be read");
  });
}

/** Drops, in every process, what a webhook shows to be out of date: sessions and recent checks. */
export function forumChanges(parts: Parts): (event: WebhookEvent) => Promise<void> {
  const others = parts.peers.channel<Change>("forum", (change) => forget(change, parts));
  parts.peers.onRejoin(() => {
    forget({ of: "rights" }, parts);
    others.send({ of: "rights" });
  });
  return async (event) => {
    const change = changeIn(event);
    if (!change) return;
    forget(change, parts);
    others.send(change);
    if (change.of !== "rights") return;
    await parts.signIn.revoke(change.id);
    if (change.id && change.isGone) await eraseMember(parts.store, change.id);
  };
}
