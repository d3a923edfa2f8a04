import { vi } from "vitest";
import { botOf } from "./bot";
import { type DocentOptions, startDocent } from "./docent";
import { type Json, openForum, signIn, type TestForum, unique, withAdminSession } from "./forum";
import { type ChatBody, startModel } from "./model";

export type Stage = Awaited<ReturnType<typeof openStage>>;

export const promptOf = (body: ChatBody | undefined) =>
  (body?.messages ?? []).map((message) => message.content).join("\n");

/** A word that no other post holds, and that stemming leaves alone. */
export const rareWord = () => unique("zq").replace("_", "") + "x";

/** A forum with the bot on it and a scripted model behind it. */
export async function openStage(options: DocentOptions = {}, given?: TestForum) {
  const keyed = given ?? (await openForum());
  const forum = keyed.live ? await withAdminSession(keyed) : keyed;
  const model = await startModel();
  forum.onClose(model.close);
  const bot = await botOf(forum);
  const server = await startDocent(forum, { model, bot: bot.username, ...options });
  const patience = { timeout: forum.live ? 150_000 : 20_000, interval: forum.live ? 500 : 20 };
  const until = <T>(check: () => T | Promise<T>) => vi.waitUntil(check, patience);

  /** Members act through their sessions, which leaves the keyed calls to the bot. */
  const sessions = new Map<string, ReturnType<typeof signIn>>();
  function sessionOf(username: string) {
    if (!sessions.has(username)) sessions.set(username, signIn(forum, username));
    return sessions.get(username)!;
  }

  const asAdmin = (path: string) => forum.ok("GET", path, { as: "admin" });

  async function botPosts(topicId: number): Promise<Json[]> {
    const { post_stream } = await asAdmin(`/t/${topicId}.json?include_raw=true&print=true`);
    return post_stream.posts.filter((post: Json) => post.username === bot.username);
  }

  /** Read as a participant, since admins cannot read other people's DMs. */
  async function botMessages(reader: string, channelId: number, threadId?: number) {
    const path = `/chat/api/channels/${channelId}${threadId ? `/threads/${threadId}` : ""}`;
    const { body } = await (
      await sessionOf(reader)
    ).xhr("GET", `${path}/messages.json?page_size=50`);
    return (body.messages as Json[]).filter((message) => message.user.username === bot.username);
  }

  const atLeast = (count: number, list: () => Promise<Json[]>) =>
    until(async () => {
      const found = await list();
      return found.length >= count && found;
    });

  return {
    forum,
    model,
    bot,
    server,
    until,
    sessionOf,
    botPosts,
    botMessages,
    panelOf: async (username: string) => server.signIn(await sessionOf(username)),
    prompts: () => model.requests.map(({ body }) => promptOf(body)),
    awaitPosts: (topicId: number, count = 1) => atLeast(count, () => botPosts(topicId)),
    awaitMessages: (reader: string, channelId: number, count = 1, threadId?: number) =>
      atLeast(count, () => botMessages(reader, channelId, threadId)),

    async chat(username: string, channelId: number, message: string, fields: object = {}) {
      const session = await sessionOf(username);
      const { body } = await session.xhr("POST", `/chat/${channelId}.json`, { message, ...fields });
      if (!body.message_id) throw new Error(JSON.stringify(body));
      return body.message_id as number;
    },

    /** Resolves once the bot has had every chance to answer what was written so far. */
    async settle() {
      await server.docent.replies.catchUp();
      await server.docent.replies.idle();
    },

    async awaitIndexed(word: string, categoryId = 4) {
      const search = {
        text: word,
        audience: [{ kind: "category", categoryId }] as const,
        limit: 1,
      };
      await until(async () => (await server.docent.knowledge.search(search)).length > 0);
    },
  };
}
