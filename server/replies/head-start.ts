import { LRUCache } from "lru-cache";
import type { SentQuestion } from "../../protocol/requests";
import type { Member } from "../access/audience";
import { tierOf } from "../access/tiers";
import type { BotProfile } from "../discourse/bot-profile";
import type { Knowledge } from "../knowledge/knowledge";
import type { ChatModels } from "../models/chat";
import type { Settings } from "../settings/settings";
import { commandIn } from "./commands";
import { withoutMention } from "./intake/mentions";
import { nameOf } from "./place";
import { isQuiet, type Standing } from "./standing";

interface Parts {
  settings: Settings;
  standing: Standing;
  models: ChatModels;
  bot: BotProfile;
  knowledge: Knowledge;
  signal: AbortSignal;
}

const UNANSWERED_MS = 600_000;

/**
 * Embeds a question in a PM while its webhook and its topic are still on their way. The text comes
 * from its author's browser, since until the topic is read, a webhook's might be for someone else.
 */
export class HeadStart {
  /** No quota pays for one, so a member gets the next only after an answer. */
  readonly #unanswered = new LRUCache<number, true>({ max: 10_000, ttl: UNANSWERED_MS });

  constructor(private readonly parts: Parts) {}

  async take(member: Member, { topicId, text }: SentQuestion): Promise<void> {
    const { settings, standing, models, bot, knowledge, signal } = this.parts;
    const { access, paused, replies } = settings.current;
    const tier = tierOf(member, access);
    if (!tier || paused || !replies.privateMessages || models.forTier(tier)?.mode === "chat")
      return;
    if (commandIn(text, bot.current.username)) return;
    // The page may not know that someone has joined.
    const place = await standing.place(nameOf({ topicId }));
    if (place?.crowded || isQuiet(place) || this.#unanswered.has(member.id)) return;
    this.#unanswered.set(member.id, true);
    await knowledge.prepare(withoutMention(text, bot.current.username), signal);
  }

  onAnswered(member: Member): void {
    this.#unanswered.delete(member.id);
  }
}
