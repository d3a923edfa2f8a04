import type { Audience, Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import { groupNamed } from "../access/groups";
import type { Condenser } from "../agent/condenser";
import { excerptOf } from "../agent/evidence";
import type { Turn } from "../agent/messages";
import { asPlainText } from "../answers/guard/audit";
import type { SourceCheck } from "../answers/source-check";
import { Allowance } from "../discourse/allowance";
import type { BotProfile } from "../discourse/bot-profile";
import { asRefusal, type Call, type ForumClient } from "../discourse/forum-client";
import { createPost, listSentMessages } from "../discourse/posting";
import { Failure } from "../failure";
import type { Settings } from "../settings/settings";
import type { Leases } from "../store/leases";
import { nameOf } from "./place";
import type { Standing } from "./standing";

export interface Line extends Pick<Turn, "text" | "provenance"> {
  speaker: string;
}

export interface Conversation {
  /** The place that the bot then stays out of. */
  place: string;
  url?: string;
  /** The lines that this audience may be shown, as far as the place decides it. */
  linesFor(audience: Audience): Promise<Line[]>;
}

interface Parts {
  forum: ForumClient;
  map: ForumMap;
  bot: BotProfile;
  settings: Settings;
  standing: Standing;
  leases: Leases;
  checkSources: SourceCheck;
  condenser: Condenser;
  signal: AbortSignal;
}

const MOST_LINES = 20;
const LINE_LENGTH = 700;
/** A double click makes one PM even with no cool-down. */
const REPEAT_MS = 10_000;

/** Passes a conversation to staff, in a PM that they and the member can read. */
export class HandOver {
  constructor(private readonly parts: Parts) {}

  get isOffered(): boolean {
    return this.parts.settings.current.replies.handOver.groups.length > 0;
  }

  /** Returns the PM's topic id. Asking again in the same conversation leads to the same PM. */
  start(member: Member, conversation: Conversation): Promise<number> {
    return this.parts.leases.exclusively(`hand-over:${member.id}`, this.parts.signal, (signal) =>
      this.#handOver(member, conversation, signal),
    );
  }

  async #handOver(
    member: Member,
    conversation: Conversation,
    signal: AbortSignal,
  ): Promise<number> {
    const { forum, map, bot, settings, standing } = this.parts;
    const { groups, coolDownHours } = settings.current.replies.handOver;
    if (!this.isOffered) throw new Failure("forbidden");
    const call: Call = { as: "bot", priority: "reply", signal };
    const title = settings.textsIn()("server.hand_over.title", {
      username: member.username,
    });
    const coolDownMs = Math.round(coolDownHours * 3_600_000);
    const { handed_over_at: lastAt, hand_over_topic_id: lastId } = await standing.member(member.id);
    // The time that the place is quiet until tells whose hand-over it was.
    const isSame = (await standing.place(conversation.place))?.quiet_until === lastAt + coolDownMs;
    if (lastId && isSame && Date.now() < lastAt + coolDownMs + REPEAT_MS) return lastId;
    if (lastId && Date.now() < lastAt + coolDownMs) {
      throw new Failure("hand_over_cooling", { retryAt: new Date(lastAt + coolDownMs) });
    }

    // An attempt that left no topic id may still have reached the forum.
    const sent = lastAt && !lastId ? await listSentMessages(forum, bot.current.username, call) : [];
    let topicId = sent.find(
      (it) => it.title === title && Date.parse(it.created_at) > lastAt - 5000,
    )?.id;
    if (!topicId) {
      const raw = await this.#write(member, conversation, signal);
      signal.throwIfAborted();
      await standing.updateMember(member.id, {
        handed_over_at: Date.now(),
        hand_over_topic_id: null,
      });
      const recipients = [...groups.map((name) => map.forumNameOf(name)), member.username];
      const post = await createPost(forum, { title, raw, recipients }, call).catch(asRefusal);
      if (!post) throw new Failure("forum_refused");
      topicId = post.topic_id;
    }
    await standing.updatePlace(nameOf({ topicId }), { muted: 1 });
    const at = Date.now();
    await standing.updatePlace(conversation.place, { quiet_until: at + coolDownMs });
    await standing.updateMember(member.id, { handed_over_at: at, hand_over_topic_id: topicId });
    return topicId;
  }

  async #write(member: Member, conversation: Conversation, signal: AbortSignal): Promise<string> {
    const { settings, checkSources, condenser } = this.parts;
    const { replies } = settings.current;
    const text = (key: string): string =>
      settings.textsIn()(`server.hand_over.${key}`, { username: member.username });
    const audience: Audience = [
      { kind: "member", member },
      ...replies.handOver.groups.map((name) => ({
        kind: "group" as const,
        group: groupNamed(name),
      })),
    ];
    const lines = (await conversation.linesFor(audience)).slice(-MOST_LINES);
    const recalled = lines.flatMap((line) => line.provenance ?? []);
    const failed = await checkSources({ audience, allowance: new Allowance(8), signal, recalled });
    const transcript = lines.map(({ speaker, provenance, text: said }) => ({
      speaker,
      said: provenance?.some((origin) => failed.has(origin))
        ? text("withheld")
        : excerptOf(said, LINE_LENGTH),
    }));
    const plain = transcript.map(({ speaker, said }) => `${speaker}: ${said}`).join("\n");
    const summary = plain && (await condenser.write("handOver", plain));
    return [
      text("intro"),
      conversation.url && `[${text("link")}](<${conversation.url}>)`,
      summary && `**${text("summary")}**\n${asPlainText(summary)}`,
      lines.length > 0 ? `**${text("transcript")}**` : text("no_transcript"),
      ...transcript.map(
        ({ speaker, said }) => `> **${asPlainText(speaker)}**: ${asPlainText(said)}`,
      ),
    ]
      .filter(Boolean)
      .join("\n\n");
  }
}
