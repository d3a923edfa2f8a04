import { automaticGroupsOf, groupOf } from "../../access/groups";
import {
  type Call,
  type Caller,
  ForumError,
  undefinedIfDenied,
} from "../../discourse/forum-client";
import { createPost, MAX_POST_LENGTH } from "../../discourse/posting";
import {
  type ForumPost,
  type ForumTopic,
  isStanding,
  POST_TYPE,
  postUrl,
  readPosts,
  readTopic,
} from "../../discourse/topics";
import type { Reading, Said, Scene } from "./scene";

export interface PostAddress {
  topicId: number;
  postId: number;
  postNumber: number;
}

/** Public topics are read without a key, which also proves that they are public. */
async function readAround(
  { topicId, postId, postNumber }: PostAddress,
  { forum, allowance, signal }: Reading,
  how: { tryAsVisitor: boolean; known?: ForumTopic },
): Promise<{ topic: ForumTopic; call: Call } | undefined> {
  for (const as of (how.tryAsVisitor && !how.known ? ["visitor", "bot"] : ["bot"]) as Caller[]) {
    const call: Call = { as, priority: "reply", signal };
    allowance.charge(as);
    const topic =
      how.known ??
      (await readTopic(forum, topicId, { ...call, postNumber }).catch(undefinedIfDenied));
    if (topic?.post_stream.posts.some((post) => post.id === postId)) return { topic, call };
  }
  return undefined;
}

export async function readTopicScene(
  address: PostAddress,
  reading: Reading,
  how: { tryAsVisitor: boolean; known?: ForumTopic },
): Promise<Scene | undefined> {
  const { forum, bot, allowance, lookBehind, signal } = reading;
  const { topicId, postId, postNumber } = address;
  const { topic, call } = (await readAround(address, reading, how)) ?? {};
  if (!topic || !call || topic.deleted_at || topic.closed || topic.archived) return undefined;
  const { posts, stream = [] } = topic.post_stream;
  const position = stream.indexOf(postId);
  const wanted = [
    ...stream.slice(0, 1),
    ...stream.slice(Math.max(0, position - lookBehind), position),
  ];
  const missing = wanted.filter((id) => !posts.some((post) => post.id === id));
  const more =
    missing.length > 0 && allowance.claim(call.as)
      ? await readPosts(forum, topicId, missing, call)
      : [];
  const all = [...more, ...posts].sort((a, b) => a.post_number - b.post_number);

  const saidOf = (post: ForumPost): Said => ({
    id: post.id,
    postNumber: post.post_number,
    author: { id: post.user_id ?? 0, username: post.username ?? "" },
    groups: automaticGroupsOf(post),
    text: post.raw ?? "",
    at: Date.parse(post.created_at),
    byBot: bot.is(post.username),
    repliesToBot: bot.is(
      post.reply_to_user?.username ??
        all.find((it) => it.post_number === post.reply_to_post_number)?.username,
    ),
    whisper: post.post_type === POST_TYPE.whisper,
  });
  const spoken = all
    .filter((post) => isStanding(post) && post.post_type !== POST_TYPE.smallAction)
    .map(saidOf);
  const trigger = spoken.find((said) => said.id === postId);
  if (!trigger) return undefined;
  const audible = spoken.filter((said) => trigger.whisper || !said.whisper);
  const earlier = audible.slice(0, audible.indexOf(trigger));
  const { allowed_users, allowed_groups, participants } = topic.details;
  const talkers = [...participants, ...audible.map((said) => said.author)];
  const isMessage = topic.archetype === "private_message";

  return {
    place: { topicId },
    kind: isMessage ? "pm" : "topic",
    title: topic.title,
    url: postUrl(forum.url, topicId, postNumber),
    categoryId: topic.category_id ?? undefined,
    isPublic: call.as === "visitor",
    mayReachStranger: all[0]?.post_number !== 1 || all[0].via_email === true,
    people: allowed_users.filter((user) => !bot.is(user.username)),
    groups: allowed_groups.map(groupOf),
    ownerId: topic.user_id ?? undefined,
    talkerIds: [
      ...new Set(talkers.filter((it) => it.id > 0 && !bot.is(it.username)).map((it) => it.id)),
    ],
    botHasSpoken: earlier.some((said) => said.byBot),
    opening: earlier.find((said) => said.postNumber === 1),
    earlier,
    trigger,
    later: audible.slice(earlier.length + 1),
    maxLength: MAX_POST_LENGTH,
    presenceChannel: (whisper) => `/discourse-presence/${whisper ? "whisper" : "reply"}/${topicId}`,
    async send(raw, whisper) {
      const reply = { topicId, replyTo: postNumber, raw, whisper };
      const post = await createPost(forum, reply, { as: "bot", priority: "reply", signal }).catch(
        (error: unknown) => {
          const waitMs = (topic.slow_mode_seconds ?? 0) * 1000;
          const isSlowed = waitMs > 0 && error instanceof ForumError && error.status === 422;
          throw isSlowed ? new ForumError(error.message, 429, waitMs) : error;
        },
      );
      return post && { id: post.id, postNumber: post.post_number };
    },
    hasLinkedReply: () =>
      Promise.resolve(
        all.some((post) => bot.is(post.username) && post.reply_to_post_number === postNumber),
      ),
    async botMessagesAfter(id) {
      const asBot: Call = { as: "bot", priority: "reply", signal };
      const ids = (await readTopic(forum, topicId, asBot)).post_stream.stream ?? [];
      const newer = ids.filter((it) => it > id).slice(0, 200);
      const found = newer.length > 0 ? await readPosts(forum, topicId, newer, asBot) : [];
      return found.map(saidOf).filter((said) => said.byBot);
    },
  };
}
