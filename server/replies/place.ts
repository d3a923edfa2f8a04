import type { ChatPlace } from "../discourse/chat";

export type Place = { topicId: number } | ChatPlace;

/** `topic:12`, `chat:3`, or `chat:3:40` for a thread. */
export function nameOf(place: Place): string {
  if ("topicId" in place) return `topic:${place.topicId}`;
  return ["chat", place.channelId, place.threadId].filter(Boolean).join(":");
}

export function placeNamed(name: string): Place {
  const [kind, id, threadId] = name.split(":");
  if (kind === "topic") return { topicId: Number(id) };
  return { channelId: Number(id), threadId: threadId ? Number(threadId) : undefined };
}

export function messageKey(place: Place, messageId: number): string {
  return `${"topicId" in place ? "post" : "chat"}:${messageId}`;
}
