import { z } from "zod";
import {
  type Call,
  type Caller,
  type ForumClient,
  undefinedIfDenied,
} from "../discourse/forum-client";
import {
  type ForumPost,
  type ForumTopic,
  isOrdinary,
  postUrl,
  readTopic as fetchTopic,
  topicAt,
  withByline,
} from "../discourse/topics";
import { clipToTokens, estimateTokens } from "../models/tokens";
import type { ToolServices } from "./services";
import { defineTool, type Tool, type ToolContext } from "./tool";

const POST_PATH = /^\/p\/(\d{1,15})(?:\/\d+)?$/;
const OUT_OF_REACH = "There is no such topic, or not everyone in this conversation may read it.";
const postPlace = z.object({ topic_id: z.int(), post_number: z.int() });

interface Place {
  /** The number that names it in a link: a topic's id, or a post's. */
  id: number;
  isPost: boolean;
  postNumber?: number;
}

function placeOf(reference: string, forumUrl: string): Place {
  const bare = (address: string): string =>
    address.trim().replace(/^https?:\/\/|[?].*|(?<=.)#.*/g, "");
  const [root, given] = [bare(forumUrl), bare(reference)];
  const folder = root.replace(/^[^/]*/, "");
  const prefix = [root, folder].find((it) => given.startsWith(`${it}/`)) ?? "";
  const path = given.slice(prefix.length).replace(/^#?(?=\d)/, "/t/");
  const topic = topicAt(path);
  if (topic) return { id: topic.topicId, isPost: false, postNumber: topic.postNumber };
  const postId = POST_PATH.exec(path)?.[1];
  if (postId) return { id: Number(postId), isPost: true };
  throw new Error("Give a topic's number, or a link to a topic or post on this forum.");
}

async function open(forum: ForumClient, place: Place, call: Call): Promise<[ForumTopic, number]> {
  const { topic_id, post_number } = place.isPost
    ? await forum.get(`/posts/${place.id}.json`, postPlace, call)
    : { topic_id: place.id, post_number: place.postNumber ?? 1 };
  return [await fetchTopic(forum, topic_id, { ...call, postNumber: post_number }), post_number];
}

/** As many whole posts as fit, and where to go on. */
function describe(posts: ForumPost[], lastPostId: number | undefined, tokens: number): string {
  const shown: string[] = [];
  let left = tokens;
  for (const post of posts) {
    const text = clipToTokens(withByline(post), tokens);
    left -= estimateTokens(text) + 1;
    if (left < 0 && shown.length > 0) break;
    shown.push(text);
  }
  const last = posts[shown.length - 1];
  const more =
    last && last.id !== lastPostId ? [`To read on, ask for post ${last.post_number + 1}.`] : [];
  return [...more, ...shown].join("\n\n");
}

/** PMs and unlisted topics are not there to be found, so the member has to name one. */
function isSought(topic: ForumTopic, place: Place, { ownWords }: ToolContext): boolean {
  const isListed = topic.visible && topic.archetype !== "private_message";
  return isListed || ownWords.some((text) => text.match(/\d+/g)?.includes(String(place.id)));
}

export const readTopic = ({ forum, map }: ToolServices): Tool =>
  defineTool({
    name: "read_topic",
    description: "Reads a topic or post on this forum.",
    examples: ["Summarise topic 123"],
    schema: z.object({
      topic: z.coerce.string().max(500).describe("Its link or number"),
      post: z.coerce.number().int().min(0).max(999_999).optional().describe("The post to start at"),
    }),
    trusted: true,
    activity: () => ({ kind: "reading" }),
    async handler({ topic: reference, post }, context) {
      const { asker, allowance, signal } = context;
      const given = placeOf(reference, forum.url);
      const place = { ...given, postNumber: post || given.postNumber };
      // Most topics are public, and reading one without a key spares the shared limit.
      const callers: Caller[] = map.loginRequired ? [] : ["visitor"];
      if (asker) callers.push({ readAs: asker.username });
      for (const as of callers) {
        if (!allowance.claim(as, place.isPost ? 2 : 1))
          throw new Error("This answer cannot read any more topics.");
        const opened = await open(forum, place, { as, priority: "reply", signal }).catch(
          undefinedIfDenied,
        );
        if (!opened) continue;
        const [topic, first] = opened;
        const origin = { kind: "topic", topicId: topic.id, isPublic: as === "visitor" } as const;
        if (topic.deleted_at || !isSought(topic, place, context)) break;
        if (!origin.isPublic && !(await context.mayRead(origin))) break;
        const { posts, stream } = topic.post_stream;
        const wanted = posts.filter((it) => isOrdinary(it) && it.post_number >= first);
        if (!wanted[0]) return `The topic has no post ${first} or later.`;
        const text = describe(wanted, stream?.at(-1), context.sourceTokens * 0.8);
        const url = postUrl(forum.url, topic.id, wanted[0].post_number);
        return context.cite([
          { title: topic.title, url, text, excerpt: wanted[0].raw ?? "", origin },
        ]);
      }
      throw new Error(OUT_OF_REACH);
    },
  });
