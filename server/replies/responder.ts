import type { Member } from "../access/audience";
import { type Admission, SPONSORED } from "../answers/answers";
import { Allowance } from "../discourse/allowance";
import { Failure } from "../failure";
import type { Command } from "./commands";
import { describeProblem } from "./compose";
import type { Entry, Outcome } from "./inbox";
import { obey } from "./obey";
import { wasRepliedTo } from "./prior-reply";
import { askerOf, audienceOf } from "./readers";
import { readScene } from "./scenes/read-scene";
import { isOneToOne, type Scene } from "./scenes/scene";
import { isCrowded, judge } from "./verdict";
import { handOverScene, postAnswer, takeFollowUps } from "./post-answer";
import type { Reply, ResponderParts } from "./reply";

const NOTICE_EVERY_MS = 3_600_000;
/** Keyed calls for one reply, beside the one that posts it. */
const CALLS = { usual: 3, low: 1 };

/** Decides what one inbox entry gets: an answer, a command carried out, a notice or nothing. */
class Responder implements Reply {
  constructor(
    readonly entry: Entry,
    readonly scene: Scene,
    readonly allowance: Allowance,
    readonly parts: ResponderParts,
  ) {}

  async run(): Promise<Outcome> {
    const { entry, scene, allowance, parts } = this;
    const { settings, standing, map, bot, outbox } = parts;
    const resumed = await outbox.resume(entry, scene, () => audienceOf(scene, allowance, parts));
    if (resumed) return resumed;

    const place = await standing.place(entry.place);
    const verdict = judge(scene, {
      replies: settings.current.replies,
      rights: map,
      botUsername: bot.current.username,
      place,
      author: await standing.member(scene.trigger.author.id),
      edited: entry.edited > 0,
    });
    const isInvolved = verdict.kind === "answer" || verdict.kind === "command";
    const isThread = "threadId" in scene.place && scene.place.threadId !== undefined;
    if (place || isInvolved || isThread) {
      await standing.updatePlace(entry.place, {
        crowded: Number(isCrowded(scene) || (isThread && !isInvolved && !scene.botHasSpoken)),
      });
    }
    if (!isInvolved) return verdict.kind === "ignore" ? "ignored" : "done";

    const isReplied = await wasRepliedTo(entry, scene, parts.inbox);
    if (verdict.kind === "command") return this.#obey(verdict.command, isReplied);
    if (isReplied && verdict.asked) await takeFollowUps(this);
    if (isReplied) return "done";

    const asker = await askerOf(scene, allowance, parts);
    const admitted = verdict.asked ? await this.#admit(asker) : undefined;
    if (admitted && !(admitted instanceof Failure)) return postAnswer(this, asker, admitted);
    if (verdict.auto) return postAnswer(this, asker, SPONSORED, verdict.auto);
    if (admitted) await this.#refuse(asker, admitted);
    return "done";
  }

  /** What a command set is lost with the record of its reply, and is set again in silence. */
  async #obey(command: Command, isReplied: boolean): Promise<Outcome> {
    const { scene, allowance, parts } = this;
    if (isReplied && command === "hand_over") return "done";
    const asker = await askerOf(scene, allowance, parts);
    const text = await obey(command, scene, asker, {
      ...parts,
      botUsername: parts.bot.current.username,
      handOver: () => handOverScene(this, asker),
    });
    if (!isReplied) await this.#say(text);
    return "done";
  }

  async #admit(asker: Member): Promise<Admission | Failure> {
    try {
      const { answers, lease } = this.parts;
      const admission = await answers.admit(asker, { id: this.entry.key, isOnce: true, lease });
      return { ...admission, isHeld: true };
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
    const texts = settings.textsIn();
    await this.#say(describeProblem(failure.toProblem(texts), texts));
    await standing.updateMember(asker.id, { noticed_at: Date.now() });
  }

  async #say(text: string | undefined): Promise<void> {
    const { entry, scene, parts } = this;
    const { whisper } = scene.trigger;
    if (text) await parts.outbox.send(entry, scene, { text, whisper, isFree: true });
  }
}

export async function respond(entry: Entry, parts: ResponderParts): Promise<Outcome> {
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
