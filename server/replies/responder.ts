import type { ProgressEvent } from "../../protocol/events";
import type { Audience, Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import type { Members } from "../access/members";
import type { Prompts } from "../agent/prompts";
import { type Admission, type Answers, SPONSORED } from "../answers/answers";
import { Allowance } from "../discourse/allowance";
import type { BotProfile } from "../discourse/bot-profile";
import type { ForumClient } from "../discourse/forum-client";
import { Failure } from "../failure";
import type { Log } from "../log";
import type { AutoReply } from "../settings/groups/replies";
import type { Settings } from "../settings/settings";
import { translate } from "../texts";
import type { Background } from "./background";
import { grantBadge } from "./badge";
import { commandIn } from "./commands";
import { composeAnswer, describeProblem } from "./compose";
import { questionOf } from "./forum-question";
import type { HandOver } from "./hand-over";
import { sceneConversation } from "./hand-over-sources";
import type { Entry, Inbox } from "./inbox";
import type { LiveAnswers } from "./live-answers";
import { obey } from "./obey";
import type { Outbox } from "./outbox";
import type { QuickChat } from "./quick-chat";
import { askerOf, audienceOf } from "./readers";
import { readScene } from "./scenes/read-scene";
import { type Hints, isOneToOne, type Scene, type Sent } from "./scenes/scene";
import type { Standing } from "./standing";
import { followUpsOf } from "./transcript";
import { Typing } from "./typing";
import { isCrowded, judge } from "./verdict";

export interface ResponderParts {
  forum: ForumClient;
  map: ForumMap;
  bot: BotProfile;
  settings: Settings;
  members: Members;
  answers: Answers;
  prompts: Prompts;
  inbox: Inbox;
  outbox: Outbox;
  standing: Standing;
  hints: Hints;
  background: Background;
  live: LiveAnswers;
  handOver: HandOver;
  quickChat: QuickChat;
  hasRestrictedKnowledge: () => Promise<boolean>;
  /** Runs what should follow a reply without holding up the next. */
  afterwards: (name: string, work: Promise<unknown>) => void;
  signal: AbortSignal;
  log: Log;
}

const NOTICE_EVERY_MS = 3_600_000;
/** Keyed calls for one reply, beside the one that posts it. */
const CALLS = { usual: 3, low: 1 };

/** One inbox entry, from reading its scene to posting the reply. */
class Responder {
  constructor(
    private readonly entry: Entry,
    private readonly scene: Scene,
    private readonly allowance: Allowance,
    private readonly parts: ResponderParts,
  ) {}

  async run(): Promise<Entry["state"]> {
    const { entry, scene, allowance, parts } = this;
    const { settings, standing, map, bot, outbox } = parts;
    if (await outbox.resume(entry, scene, () => this.#audience())) return "done";

    const place = await standing.place(entry.place);
    const verdict = judge(scene, {
      replies: settings.current.replies,
      rights: map,
      botUsername: bot.current.username,
      place,
      author: await standing.member(scene.trigger.author.id),
      edited: entry.edited > 0,
      now: Date.now(),
    });
    const isInvolved = verdict.kind === "answer" || verdict.kind === "command";
    const isThread = "threadId" in scene.place && scene.place.threadId !== undefined;
    if (place || isInvolved || isThread) {
      await standing.updatePlace(entry.place, {
        crowded: Number(isCrowded(scene) || (isThread && !isInvolved && !scene.botHasSpoken)),
      });
    }
    if (!isInvolved) return verdict.kind === "ignore" ? "ignored" : "done";

    const asker = await askerOf(scene, allowance, parts);
    if (verdict.kind === "command") {
      const handOver = (): Promise<string> => this.#handOver(asker);
      await this.#say(
        await obey(verdict.command, scene, asker, {
          ...parts,
          botUsername: bot.current.username,
          handOver,
        }),
      );
      return "done";
    }
    const admitted = verdict.asked ? await this.#admit(asker) : undefined;
    if (admitted && !(admitted instanceof Failure)) await this.#answer(asker, admitted);
    else if (verdict.auto) await this.#answer(asker, SPONSORED, verdict.auto);
    else if (admitted) await this.#refuse(asker, admitted);
    return "done";
  }

  #audience(): Promise<Audience> {
    return audienceOf(this.scene, this.allowance, this.parts);
  }

  async #admit(asker: Member): Promise<Admission | Failure> {
    const { answers, inbox } = this.parts;
    const { tier, origins } = this.entry;
    // A reply that was written once has been paid for in full.
    if (tier) return { tier, memberId: origins === null ? asker.id : undefined };
    try {
      const admission = await answers.admit(asker);
      await inbox.update(this.entry.key, { tier: admission.tier, author_id: asker.id });
      return admission;
    } catch (error) {
      if (error instanceof Failure) return error;
      throw error;
    }
  }

  /** In front of others, a member without access is simply not answered. */
  async #refuse(asker: Member, failure: Failure): Promise<void> {
    const { standing, settings } = this.parts;
    if (failure.code === "forbidden" && !isOneToOne(this.scene)) return;
    if (Date.now() - (await standing.member(asker.id)).noticed_at < NOTICE_EVERY_MS) return;
    const { locale } = settings.current;
    await this.#say(describeProblem(failure.toProblem(locale), locale));
    await standing.updateMember(asker.id, { noticed_at: Date.now() });
  }

  async #say(text: string | undefined): Promise<void> {
    const whisper = this.scene.trigger.whisper;
    if (text) await this.parts.outbox.send(this.entry, this.scene, { text, whisper });
  }

  async #handOver(asker: Member): Promise<string> {
    const { handOver, settings, forum } = this.parts;
    const topicId = await handOver.start(asker, sceneConversation(this.scene, this.parts));
    return translate(settings.current.locale, "server.hand_over.done", {
      url: `${forum.url}/t/${topicId}`,
    });
  }

  async #answer(asker: Member, admission: Admission, auto?: AutoReply): Promise<void> {
    const { entry, scene, allowance, parts } = this;
    const { settings, inbox, standing, bot, signal } = parts;
    const values = settings.current;
    const whisper = scene.trigger.whisper || auto?.mode === "whisper";
    const followUps = auto
      ? []
      : followUpsOf(scene, values.replies.delaySeconds * 1000).filter(
          (said) => !commandIn(said.text, bot.current.username),
        );
    for (const { id, author } of followUps) {
      await inbox.add(
        { place: scene.place, messageId: id, authorId: author.id, edited: false },
        0,
        "done",
      );
    }
    const freshId = (await standing.member(asker.id)).fresh_topic_id;
    const untitledId = "topicId" in scene.place && scene.place.topicId === freshId ? freshId : null;
    if (untitledId) allowance.charge("bot");

    const audience = await this.#audience();
    const question = await questionOf(
      { id: entry.key, scene, followUps, asker, audience, auto, allowance },
      { ...parts, values, botUsername: bot.current.username },
    );
    if (parts.handOver.isOffered && !auto) question.handOver = () => this.#handOver(asker);

    const typing = new Typing(scene.presenceChannel(whisper), allowance, parts);
    let draft = question.needsSource ? undefined : parts.live.open(scene, whisper);
    let sent: Sent | undefined;
    const emit = (event: ProgressEvent): void => {
      // Sources are shown once they have had the calls that they need, and a reply is certain.
      if (event.type === "sources") {
        typing.start();
        draft ??= parts.live.open(scene, whisper);
      }
      draft?.emit(event);
    };
    try {
      const answer = await parts.answers.answer(question, admission, { emit, signal });
      // Any other outcome was refunded, so a further try has to pay.
      if (answer.status !== "done") await inbox.update(entry.key, { tier: null });
      if (answer.status !== "done") signal.throwIfAborted();
      if (answer.status === "silent" || (auto && answer.status !== "done")) return;
      const hint =
        auto &&
        translate(values.locale, "server.posted.how_to_stop", { bot: bot.current.username });
      const text = composeAnswer(answer, values.locale, {
        hint,
        thoughts: values.agent.innerThoughts && scene.kind === "pm",
      });
      sent = await parts.outbox.send(entry, scene, {
        text,
        whisper,
        provenance: answer.provenance,
      });
    } finally {
      draft?.end(sent);
      parts.afterwards("Clearing the typing indicator", typing.stop());
    }
    if (untitledId)
      parts.afterwards("Titling a PM", parts.quickChat.title(asker.id, untitledId, question.text));
    if (!auto) parts.afterwards("Granting the badge", grantBadge(asker, parts));
  }
}

export async function respond(entry: Entry, parts: ResponderParts): Promise<Entry["state"]> {
  const { forum, map, settings } = parts;
  if (settings.current.paused) return "done";
  const isLow = forum.keyedBudget.room("typing") < CALLS.usual + 1;
  // Where nothing is public, sources cannot be used without a keyed check.
  const allowance = new Allowance(isLow ? CALLS.low + Number(map.loginRequired) : CALLS.usual);
  const scene = await readScene(entry, {
    ...parts,
    allowance,
    lookBehind: settings.current.replies.lookBehind,
  });
  return scene ? new Responder(entry, scene, allowance, parts).run() : "ignored";
}
