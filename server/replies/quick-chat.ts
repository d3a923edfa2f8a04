import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { ForumLocation } from "../../protocol/session";
import type { Member } from "../access/audience";
import { tierOf } from "../access/tiers";
import type { Condenser } from "../agent/condenser";
import { excerptOf } from "../agent/evidence";
import type { BotProfile } from "../discourse/bot-profile";
import { openDirectChannel, sendMessage } from "../discourse/chat";
import {
  asRefusal,
  type Call,
  type ForumClient,
  undefinedIfDenied,
} from "../discourse/forum-client";
import { createPost, retitleTopic } from "../discourse/posting";
import { readTopic } from "../discourse/topics";
import { Failure } from "../failure";
import type { Settings } from "../settings/settings";
import type { Leases } from "../store/leases";
import type { Locale } from "../texts";
import { nameOf } from "./place";
import type { Standing } from "./standing";

interface Parts {
  forum: ForumClient;
  bot: BotProfile;
  settings: Settings;
  standing: Standing;
  leases: Leases;
  condenser: Condenser;
  signal: AbortSignal;
}

/** Opens a chat DM or a PM with the bot, for forums whose button leads there. */
export class QuickChat {
  /** By mode and member. A double click, or a hundred, opens one conversation. */
  readonly #recent = new LRUCache<string, Promise<ForumLocation>>({ max: 10_000, ttl: 30_000 });
  readonly #call: Call;

  constructor(private readonly parts: Parts) {
    this.#call = { as: "bot", priority: "reply", signal: parts.signal };
  }

  open(member: Member, locale: Locale): Promise<ForumLocation> {
    const { access, panel, paused, replies } = this.parts.settings.current;
    const isOn =
      (panel.opens === "chat" && replies.chat) || (panel.opens === "pm" && replies.privateMessages);
    if (!isOn || !tierOf(member, access)) return Promise.reject(new Failure("forbidden"));
    if (paused) return Promise.reject(new Failure("paused"));
    const key = `${panel.opens}:${member.id}`;
    const known = this.#recent.get(key);
    if (known) return known;
    const opening = this.parts.leases.exclusively(
      `quick-chat:${member.id}`,
      this.parts.signal,
      () => (panel.opens === "chat" ? this.#openChat(member) : this.#openMessage(member, locale)),
    );
    const location = opening.catch(asRefusal);
    this.#recent.set(key, location);
    return location;
  }

  /** Names a PM after its first question. The forum lets the bot rename only those it opened. */
  async title(memberId: number, topicId: number, question: string): Promise<void> {
    const { forum, standing, condenser } = this.parts;
    await standing.updateMember(memberId, { fresh_topic_id: null });
    this.#recent.delete(`pm:${memberId}`);
    const title = (await condenser.write("title", question)) ?? excerptOf(question, 60);
    await retitleTopic(forum, topicId, title, { ...this.#call, priority: "typing" });
  }

  async #openChat({ username }: Member): Promise<ForumLocation> {
    const { forum, settings } = this.parts;
    const text = settings.current.panel.greeting;
    const channel = await openDirectChannel(forum, username, this.#call);
    if (text && !channel.last_message?.id) {
      await sendMessage(forum, { channelId: channel.id }, { ...this.#call, text });
    }
    return { path: `/chat/c/-/${channel.id}` };
  }

  async #openMessage({ id, username }: Member, locale: Locale): Promise<ForumLocation> {
    const { forum, bot, settings, standing } = this.parts;
    const unusedId = (await standing.member(id)).fresh_topic_id;
    const unused =
      unusedId && (await readTopic(forum, unusedId, this.#call).catch(undefinedIfDenied));
    if (unused && unused.details.allowed_users.some((user) => user.id === id)) {
      return { path: `/t/${unused.id}` };
    }
    const texts = settings.textsIn(locale);
    const values = { bot: bot.current.name };
    const greeting = settings.current.panel.greeting || texts("server.quick_chat.greeting", values);
    const message = {
      title: texts("server.quick_chat.title", values),
      // The forum answers a repeat of a recent request with the earlier post.
      raw: `${greeting}\n\n<!-- ${randomUUID()} -->`,
      recipients: [username],
    };
    const post = await createPost(forum, message, this.#call);
    if (!post) throw new Failure("forum_refused");
    await standing.updatePlace(nameOf({ topicId: post.topic_id }), {});
    await standing.updateMember(id, { fresh_topic_id: post.topic_id });
    return { path: `/t/${post.topic_id}` };
  }
}
