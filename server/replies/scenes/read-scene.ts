import type { ForumMap } from "../../access/forum-map";
import type { Entry } from "../inbox";
import { placeNamed } from "../place";
import { readChatScene } from "./chat-scene";
import type { Hints, Reading, Scene } from "./scene";
import { readTopicScene } from "./topic-scene";

/** Undefined when the message is gone, or is where the bot cannot read or reply. */
export function readScene(
  entry: Entry,
  reading: Reading & { hints: Hints; map: ForumMap },
): Promise<Scene | undefined> {
  const place = placeNamed(entry.place);
  const hint = reading.hints.get(entry.key);
  reading.hints.delete(entry.key);
  if (!("topicId" in place)) return readChatScene(place, entry.message_id, reading, hint?.channel);
  const address = { ...place, postId: entry.message_id, postNumber: entry.post_number ?? 1 };
  const tryAsVisitor = !reading.map.loginRequired && !hint?.isPrivate;
  // A topic read before a delay would lack the follow-ups that the delay waits for.
  const known = entry.due_at > entry.created_at + 10 ? undefined : hint?.topic;
  return readTopicScene(address, reading, { tryAsVisitor, known });
}
