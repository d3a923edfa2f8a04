import type { Entry, Inbox } from "./inbox";
import { nameOf } from "./place";
import type { Scene } from "./scenes/scene";

/** Allows for the forum's clock being ahead of ours. */
const SLACK_MS = 60_000;

/**
 * Whether the forum shows a reply that the inbox has no record of, as after a backup is restored.
 * In doubt it says no: a second reply is better than none.
 */
export async function wasRepliedTo(entry: Entry, scene: Scene, inbox: Inbox): Promise<boolean> {
  const { place, trigger, later } = scene;
  if (scene.hasLinkedReply) return scene.hasLinkedReply();
  if ("topicId" in place || !later.some((said) => said.byBot)) return false;
  // That may be the reply to an earlier message, here or in the channel that holds this thread.
  const places = [entry.place, nameOf({ channelId: place.channelId })];
  return !(await inbox.hasRepliedSince(places, Math.min(entry.created_at, trigger.at) - SLACK_MS));
}
