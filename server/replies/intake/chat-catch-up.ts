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
import { type Call, undefinedIfDenied } from "../../discourse/forum-client";
import { nameOf, placeNamed } from "../place";
import { answersIn } from "../verdict";
import type { CatchUpParts } from "./catch-up";

const JOIN_EVERY_MS = 900_000;

/** Finds the chat messages whose webhooks never came. */
export class ChatCatchUp {
  readonly #call: Call;
  readonly #unjoinable = new Set<number>();
  #joinedAt = 0;

  constructor(private readonly parts: CatchUpParts) {
    this.#call = { as: "bot", priority: "typing", signal: parts.signal };
  }

  async run(): Promise<void> {
    await this.#joinChannels();
    await this.#trackThreads();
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
    if (mark === (await this.parts.cursors.get(`${name}:mark`))) return;
    const offAt = await this.parts.cursors.get("chat:off");
    let after = await this.parts.cursors.get(name);
    for (let more = true; more;) {
      const read = (from?: number): Promise<ChatMessage[] | undefined> =>
        readMessages(forum, place, { ...this.#call, after: from }).catch(undefinedIfDenied);
      // The message at the cursor may have been deleted.
      const page = (after > 0 ? await read(after) : undefined) ?? (await read()) ?? [];
      const unseen = page.filter((message) => message.id > after);
      for (const message of unseen.filter(
        (it) =>
          this.parts.cursors.isInReach(it.created_at, 1000) && Date.parse(it.created_at) > offAt,
      )) {
        await intake.chat(message, channel, { edited: false, seenByBot: true });
      }
      more = after > 0 && unseen.length === 50;
      after = unseen.at(-1)?.id ?? after;
      await this.parts.cursors.set(name, after);
    }
    await this.parts.cursors.set(`${name}:mark`, mark);
  }

  /** A thread that the bot was drawn into by a mention is not tracked, even after it replies. */
  async #trackThreads(): Promise<void> {
    const { forum, standing } = this.parts;
    for (const name of await standing.untrackedThreads()) {
      await trackThread(forum, placeNamed(name) as ChatPlace, this.#call).catch(undefinedIfDenied);
      await standing.updatePlace(name, { tracked: 1 });
    }
  }

  /** The forum lists new messages, and lets the bot post, only in channels that it has joined. */
  async #joinChannels(): Promise<void> {
    const { forum, map, settings } = this.parts;
    if (Date.now() - this.#joinedAt < JOIN_EVERY_MS) return;
    const { categories } = settings.current.replies;
    for (const { id, chatable_id, current_user_membership } of await listOpenChannels(
      forum,
      this.#call,
    )) {
      const isWanted = answersIn(chatable_id, categories, map);
      if (!isWanted || current_user_membership?.following || this.#unjoinable.has(id)) continue;
      await joinChannel(forum, id, this.#call).catch((error: unknown) => {
        undefinedIfDenied(error);
        this.#unjoinable.add(id);
      });
    }
    this.#joinedAt = Date.now();
  }
}
