import type { ForumMap } from "../../access/forum-map";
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
import type { Inbox } from "../inbox";
import type { Standing } from "../standing";
import { ChatCatchUp } from "./chat-catch-up";
import type { Cursors } from "./cursors";
import type { Intake } from "./intake";

export interface CatchUpParts {
  forum: ForumClient;
  map: ForumMap;
  cursors: Cursors;
  standing: Standing;
  settings: Settings;
  intake: Intake;
  inbox: Inbox;
  signal: AbortSignal;
}

/** A post can become visible a moment after one with a higher id. */
const SETTLING_MS = 10_000;

/** Finds the messages whose webhooks never came, by reading what the bot's account can list. */
export class CatchUp {
  readonly #call: Call;
  readonly #chat: ChatCatchUp;

  constructor(private readonly parts: CatchUpParts) {
    this.#call = { as: "bot", priority: "typing", signal: parts.signal };
    this.#chat = new ChatCatchUp(parts);
  }

  async run(): Promise<void> {
    const { privateMessages, chat } = this.parts.settings.current.replies;
    const results = await Promise.allSettled([
      this.#readFeed("posts").then(() => this.#readNotifications()),
      privateMessages
        ? this.#readFeed("private-posts")
        : this.parts.cursors.set("private-posts:off", Date.now()),
      chat
        ? this.#chat.run().catch(undefinedIfDenied)
        : this.parts.cursors.set("chat:off", Date.now()),
    ]);
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  async #readFeed(feed: Feed): Promise<void> {
    const { forum, intake } = this.parts;
    const cursor = await this.parts.cursors.get(feed);
    const cursorAt = await this.parts.cursors.get(`${feed}:at`);
    const offAt = await this.parts.cursors.get(`${feed}:off`);
    const fresh: AnnouncedPost[] = [];
    for (let before: number | undefined; ; before = fresh.at(-1)?.id) {
      const page = await readFeed(forum, feed, { ...this.#call, before });
      const unseen = page.filter((post) => post.id > cursor);
      fresh.push(...unseen);
      if (
        unseen.length < 50 ||
        !unseen.some((post) => this.parts.cursors.isInReach(post.created_at))
      )
        break;
    }
    for (const post of fresh.toReversed()) {
      // A new id with a date from before the cursor is the copy of a moved post.
      const isNew =
        this.parts.cursors.isInReach(post.created_at) &&
        Date.parse(post.created_at) > Math.max(offAt, cursorAt - 60_000);
      if (isNew)
        await intake.post(post, { edited: false, isPrivate: feed !== "posts", seenByBot: true });
    }
    const settled = fresh.find((post) => Date.parse(post.created_at) < Date.now() - SETTLING_MS);
    if (!settled) return;
    await this.parts.cursors.set(feed, settled.id);
    await this.parts.cursors.set(`${feed}:at`, Math.max(cursorAt, Date.parse(settled.created_at)));
  }

  /** Only these tell of whispers, unlisted topics, edits, and threads that the bot is not in. */
  async #readNotifications(): Promise<void> {
    const cursor = await this.parts.cursors.get("notifications");
    const fresh: Notification[] = [];
    for (let offset = 0; offset === fresh.length; offset += 60) {
      const page = await readNotifications(this.parts.forum, { ...this.#call, offset });
      fresh.push(
        ...page.filter((it) => it.id > cursor && this.parts.cursors.isInReach(it.created_at)),
      );
    }
    for (const notification of fresh.toReversed()) await this.#notified(notification);
    await this.parts.cursors.set("notifications", Math.max(cursor, ...fresh.map(({ id }) => id)));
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
    }
  }
}
