import type { BotProfile } from "../../discourse/bot-profile";
import {
  type ChatChannel,
  type ChatMessage,
  type ChatPlace,
  joinChannel,
  listFollowedChannels,
  listOpenChannels,
  readMessages,
  trackThread,
} from "../../discourse/chat";
import { type Call, type ForumClient, undefinedIfDenied } from "../../discourse/forum-client";
import {
  type AnnouncedPost,
  type Feed,
  NOTIFICATION,
  type Notification,
  readFeed,
  readNotifications,
} from "../../discourse/post-feeds";
import type { Settings } from "../../settings/settings";
import { readNumber, writeNumber } from "../../store/state";
import type { Store } from "../../store/store";
import type { Inbox } from "../inbox";
import { nameOf } from "../place";
import type { Intake } from "./intake";

interface Parts {
  forum: ForumClient;
  bot: BotProfile;
  store: Store;
  settings: Settings;
  intake: Intake;
  inbox: Inbox;
  signal: AbortSignal;
}

/** After a longer absence, older messages are left unanswered. */
const REACH_MS = 7 * 86_400_000;
/** A post can become visible a moment after one with a higher id. */
const SETTLING_MS = 10_000;
const JOIN_EVERY_MS = 900_000;

/** Finds the messages whose webhooks never came, by reading what the bot's account can list. */
export class CatchUp {
  readonly #call: Call;
  readonly #unjoinable = new Set<number>();
  #joinedAt = 0;
  #since = 0;

  constructor(private readonly parts: Parts) {
    this.#call = { as: "bot", priority: "typing", signal: parts.signal };
  }

  /** Notes when the bot first ran. It never answers what was written before. */
  async begin(): Promise<void> {
    const first = await readNumber(this.parts.store, "replying-since");
    if (first === undefined) await writeNumber(this.parts.store, "replying-since", Date.now());
    this.#since = first ?? Date.now();
  }

  async run(): Promise<void> {
    const { privateMessages, chat } = this.parts.settings.current.replies;
    const results = await Promise.allSettled([
      this.#readFeed("posts").then(() => this.#readNotifications()),
      privateMessages && this.#readFeed("private-posts"),
      chat && this.#readChat().catch(undefinedIfDenied),
    ]);
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  #isInReach(createdAt: string, slackMs = 0): boolean {
    return Date.parse(createdAt) + slackMs >= Math.max(this.#since, Date.now() - REACH_MS);
  }

  async #cursor(name: string): Promise<number> {
    return (await readNumber(this.parts.store, `caught-up:${name}`)) ?? 0;
  }

  #advance(name: string, cursor: number): Promise<void> {
    return writeNumber(this.parts.store, `caught-up:${name}`, cursor);
  }

  async #readFeed(feed: Feed): Promise<void> {
    const { forum, intake } = this.parts;
    const cursor = await this.#cursor(feed);
    const cursorAt = await this.#cursor(`${feed}:at`);
    const fresh: AnnouncedPost[] = [];
    for (let before: number | undefined; ; before = fresh.at(-1)?.id) {
      const page = await readFeed(forum, feed, { ...this.#call, before });
      const unseen = page.filter((post) => post.id > cursor);
      fresh.push(...unseen);
      if (unseen.length < 50 || !unseen.some((post) => this.#isInReach(post.created_at))) break;
    }
    for (const post of fresh.toReversed()) {
      // A new id with a date from before the cursor is the copy of a moved post.
      const isNew =
        this.#isInReach(post.created_at) && Date.parse(post.created_at) > cursorAt - 60_000;
      if (isNew)
        await intake.post(post, { edited: false, isPrivate: feed !== "posts", seenByBot: true });
    }
    const settled = fresh.find((post) => Date.parse(post.created_at) < Date.now() - SETTLING_MS);
    if (!settled) return;
    await this.#advance(feed, settled.id);
    await this.#advance(`${feed}:at`, Math.max(cursorAt, Date.parse(settled.created_at)));
  }

  /** Only these tell of whispers, unlisted topics, edits, and threads that the bot is not in. */
  async #readNotifications(): Promise<void> {
    const cursor = await this.#cursor("notifications");
    const fresh: Notification[] = [];
    for (let offset = 0; offset === fresh.length; offset += 60) {
      const page = await readNotifications(this.parts.forum, { ...this.#call, offset });
      fresh.push(...page.filter((it) => it.id > cursor && this.#isInReach(it.created_at)));
    }
    for (const notification of fresh.toReversed()) await this.#notified(notification);
    await this.#advance("notifications", Math.max(cursor, ...fresh.map(({ id }) => id)));
  }

  async #notified({
    notification_type: type,
    topic_id,
    post_number,
    data,
  }: Notification): Promise<void> {
    const { inbox, settings } = this.parts;
    const delayMs = settings.current.replies.delaySeconds * 1000;
    const isAddressed = [NOTIFICATION.mentioned, NOTIFICATION.replied, NOTIFICATION.quoted].some(
      (it) => it === type,
    );
    // The author is learned with the scene; an edit is assumed where that reopens a mention.
    if (isAddressed && topic_id && post_number && data.original_post_id) {
      const post = {
        place: { topicId: topic_id },
        messageId: data.original_post_id,
        postNumber: post_number,
      };
      await inbox.add({ ...post, authorId: 0, edited: type === NOTIFICATION.mentioned }, delayMs);
    } else if (type === NOTIFICATION.chatMention && data.chat_channel_id && data.chat_message_id) {
      const place = { channelId: data.chat_channel_id, threadId: data.chat_thread_id ?? undefined };
      await inbox.add(
        { place, messageId: data.chat_message_id, authorId: 0, edited: true },
        delayMs,
      );
      if (!place.threadId || (await this.#cursor(`${nameOf(place)}:tracked`))) return;
      await trackThread(this.parts.forum, place, this.#call).catch(undefinedIfDenied);
      await this.#advance(`${nameOf(place)}:tracked`, 1);
    }
  }

  async #readChat(): Promise<void> {
    await this.#joinChannels();
    const { channels, unreadThreads } = await listFollowedChannels(this.parts.forum, this.#call);
    for (const channel of channels) {
      const place = { channelId: channel.id };
      await this.#readPlace(place, channel, channel.last_message?.id ?? 0);
      for (const [threadId, repliedAt] of Object.entries(unreadThreads[channel.id] ?? {})) {
        await this.#readPlace(
          { ...place, threadId: Number(threadId) },
          channel,
          Date.parse(repliedAt),
        );
      }
    }
  }

  /** `mark` is whatever the forum gives that changes with each new message there. */
  async #readPlace(place: ChatPlace, channel: ChatChannel, mark: number): Promise<void> {
    const { forum, intake } = this.parts;
    const name = nameOf(place);
    if (mark === (await this.#cursor(`${name}:mark`))) return;
    let after = await this.#cursor(name);
    for (let more = true; more;) {
      const read = (from?: number): Promise<ChatMessage[] | undefined> =>
        readMessages(forum, place, { ...this.#call, after: from }).catch(undefinedIfDenied);
      // The message at the cursor may have been deleted.
      const page = (after > 0 ? await read(after) : undefined) ?? (await read()) ?? [];
      const unseen = page.filter((message) => message.id > after);
      for (const message of unseen.filter((it) => this.#isInReach(it.created_at, 1000))) {
        await intake.chat(message, channel, { edited: false, seenByBot: true });
      }
      more = after > 0 && unseen.length === 50;
      after = unseen.at(-1)?.id ?? after;
      await this.#advance(name, after);
    }
    await this.#advance(`${name}:mark`, mark);
  }

  /** The forum lists new messages, and lets the bot post, only in channels that it has joined. */
  async #joinChannels(): Promise<void> {
    const { forum, settings } = this.parts;
    if (Date.now() - this.#joinedAt < JOIN_EVERY_MS) return;
    const { categories } = settings.current.replies;
    for (const { id, chatable_id, current_user_membership } of await listOpenChannels(
      forum,
      this.#call,
    )) {
      const isWanted = categories.length === 0 || categories.includes(chatable_id);
      if (!isWanted || current_user_membership?.following || this.#unjoinable.has(id)) continue;
      await joinChannel(forum, id, this.#call).catch((error: unknown) => {
        undefinedIfDenied(error);
        this.#unjoinable.add(id);
      });
    }
    this.#joinedAt = Date.now();
  }
}
