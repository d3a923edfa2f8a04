import { automaticGroupsOf } from "../../access/groups";
import {
  type ChatChannel,
  type ChatMessage,
  type ChatPlace,
  isDirect,
  joinChannel,
  MAX_CHAT_LENGTH,
  readChannel,
  readMessages,
  readThread,
  sendMessage,
} from "../../discourse/chat";
import { type Call, undefinedIfDenied } from "../../discourse/forum-client";
import type { Person, Reading, Said, Scene } from "./scene";

/** Uploads are not in a message's text, as they are in a post's. */
function textOf({ message, uploads }: ChatMessage): string {
  const files = (uploads ?? []).map((it) => `[${it.original_filename}](${it.short_url})`);
  return [message, ...files].filter(Boolean).join("\n");
}

export async function readChatScene(
  place: ChatPlace,
  messageId: number,
  { forum, bot, allowance, signal }: Reading,
  known?: ChatChannel,
): Promise<Scene | undefined> {
  const { channelId, threadId } = place;
  const call: Call = { as: "bot", priority: "reply", signal };
  allowance.charge("bot", known ? 1 : 2);
  const [channel, messages] = await Promise.all([
    known ?? readChannel(forum, channelId, call).catch(undefinedIfDenied),
    readMessages(forum, place, { ...call, around: messageId }).catch(undefinedIfDenied),
  ]);
  const saidOf = (message: ChatMessage): Said => ({
    id: message.id,
    author: { id: message.user.id ?? 0, username: message.user.username },
    groups: automaticGroupsOf(message.user),
    text: textOf(message),
    at: Date.parse(message.created_at),
    byBot: bot.is(message.user.username),
    repliesToBot: bot.is(message.in_reply_to?.user.username),
    whisper: false,
  });
  const standing = messages?.filter((message) => !message.deleted_at) ?? [];
  const spoken = standing.map(saidOf);
  const trigger = spoken.find((said) => said.id === messageId);
  if (!channel || !trigger) return undefined;

  const root = threadId ? standing.find((message) => message.thread) : undefined;
  const thread = root
    ? { title: root.thread?.title, original_message: root }
    : threadId && allowance.claim("bot")
      ? await readThread(forum, place, call).catch(undefinedIfDenied)
      : undefined;
  const opening =
    thread && !thread.original_message.deleted_at ? saidOf(thread.original_message) : undefined;
  const earlier = spoken.filter((said) => said.id < messageId);
  const talkers = [opening ?? trigger, ...earlier, trigger].filter(
    (said) => !said.byBot && said.author.id > 0,
  );
  const direct = isDirect(channel);
  const listed = (channel.chatable?.users ?? []).filter((user): user is Person => Boolean(user.id));
  const people = new Map([...listed, trigger.author].map((person) => [person.id, person]));
  // In a channel with threads, a reply to a message is what starts one.
  const inReplyToId = direct || threadId ? undefined : messageId;
  const startedThreadId = standing.find((message) => message.id === inReplyToId)?.thread_id;

  /** What follows the message, where a reply to it goes. */
  async function readOn(): Promise<ChatMessage[]> {
    const where = { channelId, threadId: threadId ?? startedThreadId ?? undefined };
    const found: ChatMessage[] = [];
    for (let after: number | undefined = messageId; after && found.length < 500;) {
      const page: ChatMessage[] = await readMessages(forum, where, { ...call, after });
      found.push(...page);
      after = page.length === 50 ? page.at(-1)?.id : undefined;
    }
    return found;
  }
  const hasLinkedReply = async (): Promise<boolean> =>
    (startedThreadId ? await readOn() : standing).some(
      ({ user, in_reply_to }) => bot.is(user.username) && in_reply_to?.id === messageId,
    );

  return {
    place,
    kind: direct ? "dm" : "channel",
    title: [direct ? "" : channel.title, thread?.title].filter(Boolean).join(" › "),
    url: `${forum.url}/chat/c/-/${channelId}${threadId ? `/t/${threadId}` : ""}/${messageId}`,
    categoryId: direct ? undefined : channel.chatable_id,
    isPublic: false,
    mayReachStranger: false,
    people: direct ? [...people.values()].filter((person) => !bot.is(person.username)) : [],
    groups: [],
    ownerId: opening?.author.id,
    talkerIds: [...new Set(talkers.map((said) => said.author.id))],
    botHasSpoken: Boolean(opening?.byBot) || earlier.some((said) => said.byBot),
    opening: opening?.id === messageId ? undefined : opening,
    earlier,
    trigger,
    later: spoken.filter((said) => said.id > messageId),
    maxLength: MAX_CHAT_LENGTH,
    presenceChannel: () => `/chat-reply/${channelId}${threadId ? `/thread/${threadId}` : ""}`,
    async send(text) {
      const send = (): Promise<number> => sendMessage(forum, place, { ...call, text, inReplyToId });
      const id = await send().catch(undefinedIfDenied);
      if (id) return { id };
      await joinChannel(forum, channelId, call);
      return { id: await send() };
    },
    hasLinkedReply: inReplyToId ? hasLinkedReply : undefined,
    botMessagesAfter: async (id) =>
      (await readOn()).map(saidOf).filter((said) => said.byBot && said.id > id),
  };
}
