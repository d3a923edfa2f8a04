import { randomUUID } from "node:crypto";
import { SPONSORED } from "../answers/answers";
import type { Answer, Delivery } from "../answers/question";
import { Allowance } from "../discourse/allowance";
import { undefinedIfDenied } from "../discourse/forum-client";
import { readTopic } from "../discourse/topics";
import { Failure } from "../failure";
import type { AutoReply } from "../settings/groups/replies";
import { questionOf } from "./forum-question";
import { audienceOf } from "./readers";
import type { ResponderParts } from "./reply";
import { readTopicScene } from "./scenes/topic-scene";

export interface Preview {
  topicId: number;
  auto: AutoReply;
}

/** What the bot would reply to a topic's first post, for that topic's readers. Nothing is posted. */
export async function preview(
  { topicId, auto }: Preview,
  delivery: Delivery,
  parts: Omit<ResponderParts, "lease" | "outbox">,
): Promise<Answer> {
  const { forum, bot, settings, answers } = parts;
  const { signal } = delivery;
  const allowance = new Allowance(4);
  const known = await readTopic(forum, topicId, { as: "bot", priority: "reply", signal }).catch(
    undefinedIfDenied,
  );
  const first = known?.post_stream.posts.find((post) => post.post_number === 1);
  const reading = { forum, bot, allowance, lookBehind: 0, signal };
  const scene =
    first &&
    (await readTopicScene({ topicId, postId: first.id, postNumber: 1 }, reading, {
      tryAsVisitor: false,
      known,
    }));
  if (scene?.kind !== "topic") throw new Failure("topic_not_found");
  const question = await questionOf(
    {
      id: randomUUID(),
      scene,
      followUps: [],
      asker: { ...scene.trigger.author, groups: [] },
      audience: await audienceOf(scene, allowance, parts),
      auto,
      allowance,
    },
    {
      ...parts,
      values: { ...settings.current, replies: { ...settings.current.replies, lookBehind: 0 } },
      botUsername: bot.current.username,
    },
  );
  // The author has not asked, so no tool may act or speak for them.
  return answers.answer(
    {
      ...question,
      surface: "preview",
      place: undefined,
      asker: undefined,
      authorId: scene.trigger.author.id,
    },
    SPONSORED,
    delivery,
  );
}
