import { randomUUID } from "node:crypto";
import { readableCategories, VISITORS } from "../../access/audience";
import type { Question } from "../../answers/question";
import { Allowance } from "../../discourse/allowance";
import { UsageError } from "../../failure";
import { Background } from "../../replies/background";
import { questionOf } from "../../replies/forum-question";
import type { Scene } from "../../replies/scenes/scene";
import { autoReply } from "../../settings/groups/replies";
import { oneOf } from "../../knowledge/index/one-of";
import type { Case, Ground } from "./ground";

interface Solved {
  topicId: number;
  categoryId: number;
  title: string;
  postId: number;
  username: string | null;
  chunks: string;
}

/** The topic as it was when it had one post. Nothing can be sent to it. */
function openingOf({ topicId, categoryId, title, postId, username, chunks }: Solved): Scene {
  return {
    place: { topicId },
    kind: "topic",
    title,
    url: "",
    categoryId,
    isPublic: true,
    mayReachStranger: false,
    people: [],
    groups: [],
    talkerIds: [],
    botHasSpoken: false,
    earlier: [],
    later: [],
    trigger: {
      id: postId,
      postNumber: 1,
      author: { id: 0, username: username ?? "unknown" },
      groups: [],
      text: (JSON.parse(chunks) as string[]).join(""),
      at: 0,
      byBot: false,
      repliesToBot: false,
      whisper: false,
    },
    maxLength: Infinity,
    presenceChannel: () => "",
    send: () => Promise.reject(new Error("A trial does not post.")),
    botMessagesAfter: () => Promise.resolve([]),
  };
}

/** The newest public topics with an accepted answer, as their category's auto-reply would ask. */
export async function solvedCases({ parts, forum, map }: Ground, limit: number): Promise<Case[]> {
  const { store, settings, prompts, environment } = parts;
  const topics = await store.db
    .selectFrom("sources")
    .innerJoin("entries", "entries.source_id", "sources.id")
    .select(["sources.id as topicId", "shelf as categoryId", "title"])
    .select(["entries.id as postId", "username", "chunks"])
    .where("position", "=", 1)
    .where("shelf", "in", oneOf(readableCategories(VISITORS, map)))
    .where("sources.id", "in", (db) =>
      db.selectFrom("entries").select("source_id").where("accepted", "=", 1),
    )
    .orderBy("sources.id", "desc")
    .limit(limit)
    .execute();
  if (topics.length === 0) {
    throw new UsageError("No public topic in the index has an accepted answer.");
  }

  const values = settings.current;
  const background = new Background({ forum, map, settings, signal: new AbortController().signal });
  async function question(topic: Solved): Promise<Question> {
    const scene = openingOf(topic);
    const asked = await questionOf(
      {
        id: randomUUID(),
        scene,
        followUps: [],
        asker: { ...scene.trigger.author, groups: [] },
        audience: VISITORS,
        auto: values.replies.autoReply[topic.categoryId] ?? autoReply.parse({}),
        allowance: new Allowance(0),
      },
      { values, background, prompts, botUsername: environment.DOCENT_BOT_USERNAME },
    );
    // The author has not asked, so no tool may act or speak for them.
    return { ...asked, surface: "trial", place: undefined, asker: undefined };
  }
  return topics.map((topic) => ({
    number: topic.topicId,
    label: topic.title,
    tools: [],
    question: () => question(topic),
    faultsOf: () => [],
  }));
}
