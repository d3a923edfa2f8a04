import { randomUUID } from "node:crypto";
import { addChannel, addUser, type Forum } from "../../sandbox/forum";
import { signInTo } from "../support/docent";
import {
  createPost,
  createPrivateMessage,
  createTopic,
  signIn,
  type TestForum,
} from "../support/forum";
import type { PlannedEvent } from "./plan";

export const SCARCE = { members: 3, questions: 4 };

type User = ReturnType<typeof addUser>;

/** Plays a plan's events as members would, and notes what each is owed. */
export function playMembers(api: TestForum, docentUrl: string) {
  const forum: Forum = api.sandbox!;
  const bot = forum.userNamed("docent")!;
  const usersOf = (prefix: string, length: number, trustLevel: number) =>
    Array.from({ length }, (_, n) => addUser(forum, { username: `${prefix}${n}`, trustLevel }));
  const [regulars, scarce] = [usersOf("regular", 40, 2), usersOf("scarce", SCARCE.members, 1)];
  const topics: { id: number; user: User; asked: number[] }[] = [];
  const channels: { channel: ReturnType<typeof addChannel>; user: User }[] = [];
  const scarceTopics: { id: number; user: User }[] = [];
  const inPanel: Promise<unknown>[] = [];

  async function askInPanel({ username }: User, text: string) {
    const client = await signInTo(docentUrl, await signIn(api, username));
    await (await client.send("POST", "/exchanges", { id: randomUUID(), text })).text();
  }

  async function play({ kind, pick, index }: PlannedEvent) {
    const users = kind === "over quota" || kind === "panel" ? scarce : regulars;
    const user = users[pick % users.length]!;
    const [as, raw] = [user.username, `@docent what about question ${index}?`];
    // A longer run of quick questions would be taken for another bot's.
    const earlier = topics.slice(-30).filter(({ asked }) => asked.length < 4);
    const topic = earlier[pick % earlier.length];
    if (kind === "follow-up" && topic) {
      const post = await createPost(api, { as: topic.user.username, raw, topic_id: topic.id });
      topic.asked.push(post.post_number);
    } else if (kind === "chatter") {
      await createTopic(api, { as, raw: `Nothing for the bot in post ${index}.` });
    } else if (kind === "edit" && topic) {
      const post = [...forum.posts.values()].find((it) => it.topic.id === topic.id)!;
      await api.ok("PUT", `/posts/${post.id}.json`, { as: "admin", body: { post: { raw } } });
    } else if (kind === "chat") {
      const channel = addChannel(forum, { memberIds: new Set([user.id, bot.id]), group: true });
      await api.ok("POST", `/chat/${channel.id}.json`, { as, body: { message: raw } });
      channels.push({ channel, user });
    } else if (kind === "panel") {
      // A member whose answer breaks off sees that it did, and is owed only the quota.
      inPanel.push(askInPanel(user, raw).catch(() => undefined));
    } else {
      const { topic_id: id } = await (kind === "topic"
        ? createTopic(api, { as, raw })
        : createPrivateMessage(api, { as, raw, to: ["docent"] }));
      if (kind === "over quota") scarceTopics.push({ id, user });
      else topics.push({ id, user, asked: [1] });
    }
  }

  const repliesIn = (topicId: number) =>
    [...forum.posts.values()].filter((it) => it.topic.id === topicId && it.user === bot);

  return {
    play,
    regulars,
    scarce,
    panelIdle: () => Promise.all(inPanel),
    /** Each question that must have exactly one reply, with the texts that it has. */
    owed: () => [
      ...topics.flatMap(({ id, user, asked }) =>
        asked.map((number) => ({
          name: `topic ${id} post ${number}`,
          user,
          replies: repliesIn(id)
            .filter((post) => (post.replyToNumber ?? 1) === number)
            .map(({ raw }) => raw),
        })),
      ),
      ...channels.map(({ channel, user }) => ({
        name: `channel ${channel.id}`,
        user,
        replies: channel.messages.filter((it) => it.user === bot).map(({ text }) => text),
      })),
    ],
    /** Those that get a reply only while the member's quota lasts. */
    rationed: () =>
      scarceTopics.map(({ id, user }) => ({
        name: `topic ${id}`,
        user,
        replies: repliesIn(id).map(({ raw }) => raw),
      })),
  };
}
