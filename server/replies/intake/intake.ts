import { createHash } from "node:crypto";
import { z } from "zod";
import type { BotProfile } from "../../discourse/bot-profile";
import {
  type ChatChannel,
  chatChannel,
  type ChatMessage,
  chatMessage,
  isDirect,
} from "../../discourse/chat";
import type { ForumClient } from "../../discourse/forum-client";
import { type AnnouncedPost, announcedPost } from "../../discourse/post-feeds";
import { isStanding, POST_TYPE } from "../../discourse/topics";
import type { WebhookEvent } from "../../discourse/webhook-event";
import { isOtherBot } from "../../settings/groups/replies";
import type { Settings } from "../../settings/settings";
import type { Peers } from "../../store/peers";
import type { Arrival, Inbox } from "../inbox";
import { messageKey, nameOf } from "../place";
import type { Hints } from "../scenes/scene";
import type { Standing } from "../standing";
import type { Cursors } from "./cursors";
import { mentions } from "./mentions";
import { PmReader } from "./pm-reader";

interface Parts {
  forum: ForumClient;
  bot: BotProfile;
  settings: Settings;
  inbox: Inbox;
  standing: Standing;
  hints: Hints;
  cursors: Cursors;
  peers: Peers;
  signal: AbortSignal;
}

const chatEvent = z.object({ message: chatMessage, channel: chatChannel });
const newPm = z.object({
  id: z.int(),
  archetype: z.literal("private_message"),
  created_by: z.object({ id: z.int(), username: z.string() }),
});

/** A moved post is announced as new with its old date. A late one is left to catching up. */
const FRESH_MS = 300_000;

/** Lets into the inbox the messages that might be meant for the bot, and keeps none of the rest. */
export class Intake {
  readonly #pms: PmReader;

  constructor(private readonly parts: Parts) {
    this.#pms = new PmReader(parts);
  }

  async receive({ type, name, payload }: WebhookEvent): Promise<void> {
    const edited = name.endsWith("_edited");
    if (!edited && !name.endsWith("_created")) return;
    // An old message may always have had its mention. If it is new, a notification will say so.
    const isRecent = (createdAt: string): boolean =>
      edited
        ? this.parts.cursors.isInReach(createdAt, 1000)
        : Date.now() - Date.parse(createdAt) < FRESH_MS;
    const pm = name === "topic_created" ? newPm.safeParse(payload).data : undefined;
    if (pm) await this.#expectFirstPost(pm);
    const post = type === "post" ? announcedPost.safeParse(payload).data : undefined;
    if (post && isRecent(post.created_at)) {
      await this.post(post, { edited, isPrivate: post.topic_archetype === "private_message" });
    }
    const chat = type === "chat_message" ? chatEvent.safeParse(payload).data : undefined;
    if (chat && isRecent(chat.message.created_at)) {
      await this.chat(chat.message, chat.channel, { edited, seenByBot: false });
    }
  }

  async post(
    post: AnnouncedPost,
    how: { edited: boolean; isPrivate: boolean; seenByBot?: boolean },
  ): Promise<void> {
    const { bot, settings, standing, hints } = this.parts;
    const { autoReply, privateMessages } = settings.current.replies;
    // An invitation leaves a small-action post.
    if (how.isPrivate && post.post_type === POST_TYPE.smallAction)
      await this.#onInvitation(post.topic_id);
    const isSpeech = post.post_type === POST_TYPE.regular || post.post_type === POST_TYPE.whisper;
    if (!isSpeech || !isStanding(post) || !this.#isPerson(post.user_id, post.username)) return;

    const raw = post.raw ?? "";
    const mentioned = mentions(raw, bot.current.username);
    if (how.edited && !mentioned) return;
    const arrival: Arrival = {
      place: { topicId: post.topic_id },
      messageId: post.id,
      postNumber: post.post_number,
      authorId: post.user_id ?? 0,
      stamp: createHash("sha256")
        .update(`${post.user_id} ${post.created_at} ${raw}`)
        .digest("base64"),
      edited: how.edited,
    };
    const known = await standing.place(nameOf(arrival.place));
    const mayBeForBot = how.isPrivate
      ? privateMessages && (how.seenByBot || known !== undefined || (await this.#includesBot(post)))
      : mentioned ||
        bot.is(post.reply_to_user?.username) ||
        (post.post_number === 1 && String(post.category_id) in autoReply) ||
        (known !== undefined && (!known.crowded || Boolean(post.reply_to_post_number)));
    const key = messageKey(arrival.place, post.id);
    if (mayBeForBot && how.isPrivate && !hints.has(key)) hints.set(key, { isPrivate: true });
    await this.#admit(arrival, mayBeForBot);
  }

  async chat(
    message: ChatMessage,
    channel: ChatChannel,
    how: { edited: boolean; seenByBot: boolean },
  ): Promise<void> {
    const { bot, settings, standing, hints } = this.parts;
    const { id, username } = message.user;
    if (!settings.current.replies.chat || message.deleted_at || !this.#isPerson(id, username))
      return;
    const users = channel.chatable?.users ?? [];
    if (isDirect(channel) && !how.seenByBot && !users.some((user) => bot.is(user.username))) return;

    const mentioned = mentions(message.message ?? "", bot.current.username);
    if (how.edited && !mentioned) return;
    const threadId = message.thread ? undefined : (message.thread_id ?? undefined);
    const place = { channelId: channel.id, threadId };
    const isGroup =
      isDirect(channel) && users.some((it) => it.id && it.id !== id && !bot.is(it.username));
    const mayBeForBot =
      mentioned ||
      (isDirect(channel) && !isGroup) ||
      bot.is(message.in_reply_to?.user.username) ||
      (!isGroup && (await this.#isInConversation(place))) ||
      // A thread that the bot's own reply began is not yet known by its id.
      (threadId !== undefined &&
        (await standing.place(nameOf(place))) === undefined &&
        (await standing.place(nameOf({ channelId: channel.id }))) !== undefined);
    if (mayBeForBot) hints.set(messageKey(place, message.id), { channel });
    const arrival = { place, messageId: message.id, authorId: id ?? 0, edited: how.edited };
    await this.#admit(arrival, mayBeForBot);
  }

  /** A PM counts as crowded until its next message shows who is in it. */
  async #onInvitation(topicId: number): Promise<void> {
    const { standing } = this.parts;
    const place = nameOf({ topicId });
    this.#pms.onInvitation(topicId);
    if (await standing.place(place)) await standing.updatePlace(place, { crowded: 1 });
  }

  async #expectFirstPost({ id, created_by: author }: z.infer<typeof newPm>): Promise<void> {
    const { settings, standing } = this.parts;
    if (!settings.current.replies.privateMessages || !this.#isPerson(author.id, author.username))
      return;
    // Webhooks come in any order, so the post may have been answered already.
    if (!(await standing.place(nameOf({ topicId: id })))) this.#pms.readAhead(id);
  }

  async #isInConversation(place: Arrival["place"]): Promise<boolean> {
    const known = await this.parts.standing.place(nameOf(place));
    return known !== undefined && !known.crowded;
  }

  async #admit(arrival: Arrival, mayBeForBot: boolean): Promise<void> {
    const { inbox, settings } = this.parts;
    const delayMs = settings.current.replies.delaySeconds * 1000;
    if (mayBeForBot) await inbox.add(arrival, delayMs);
    else if (delayMs > 0) await inbox.postpone(nameOf(arrival.place), arrival.authorId, delayMs);
  }

  #isPerson(id: number | null | undefined, username: string | null | undefined): boolean {
    const { bot, settings } = this.parts;
    return (id ?? 0) > 0 && !bot.is(username) && !isOtherBot(settings.current.replies, username);
  }

  /** What is read to find out is kept for the reply. Catching up finds a PM that goes unread. */
  async #includesBot(post: AnnouncedPost): Promise<boolean> {
    const { hints, inbox } = this.parts;
    const key = messageKey({ topicId: post.topic_id }, post.id);
    if (await inbox.entry(key)) return true;
    const topic = await this.#pms.read(post.topic_id, post.post_number);
    if (topic) hints.set(key, { topic });
    return topic !== undefined;
  }
}
