import type { ProgressEvent } from "../../protocol/events";
import type { Member } from "../access/audience";
import type { Admission } from "../answers/answers";
import { Failure } from "../failure";
import type { AutoReply } from "../settings/groups/replies";
import { commandIn } from "./commands";
import { composeAnswer } from "./compose";
import { questionOf } from "./forum-question";
import { sceneConversation } from "./hand-over-sources";
import type { Outcome } from "./inbox";
import { audienceOf } from "./readers";
import type { Said, Sent } from "./scenes/scene";
import { followUpsOf } from "./transcript";
import { Typing } from "./typing";
import type { Reply } from "./reply";

/** Such as a failure of the database. No member is watching, so the answer is written again. */
const OWN_FAULTS = ["internal", "disk_full"];
/** Each can cost a model call, so a fault that does not pass ends in a notice. */
const RETRIES = 7;

/** Returns what to tell the member. */
export async function handOverScene({ scene, parts }: Reply, asker: Member): Promise<string> {
  const { handOver, settings, forum } = parts;
  const topicId = await handOver.start(asker, sceneConversation(scene, parts));
  return settings.textsIn()("server.hand_over.done", {
    url: `${forum.url}/t/${topicId}`,
  });
}

/** The messages that are answered together with this one, and so get no reply of their own. */
export async function takeFollowUps({ scene, parts }: Reply): Promise<Said[]> {
  const { settings, inbox, bot } = parts;
  const followUps = followUpsOf(scene, settings.current.replies.delaySeconds * 1000).filter(
    (said) => !commandIn(said.text, bot.current.username),
  );
  for (const { id, author } of followUps) {
    const arrival = { place: scene.place, messageId: id, authorId: author.id, edited: false };
    await inbox.add(arrival, 0, "done");
  }
  return followUps;
}

/** Has the answer written, shows it as it comes, and posts it. */
export async function postAnswer(
  reply: Reply,
  asker: Member,
  admission: Admission,
  auto?: AutoReply,
): Promise<Outcome> {
  const { entry, scene, allowance, parts } = reply;
  const { settings, standing, bot, signal } = parts;
  const values = settings.current;
  const whisper = scene.trigger.whisper || auto?.mode === "whisper";
  const followUps = auto ? [] : await takeFollowUps(reply);
  const freshId = (await standing.member(asker.id)).fresh_topic_id;
  const untitledId = "topicId" in scene.place && scene.place.topicId === freshId ? freshId : null;
  if (untitledId) allowance.charge("bot");

  const audience = await audienceOf(scene, allowance, parts);
  const question = await questionOf(
    { id: entry.key, scene, followUps, asker, audience, auto, allowance },
    { ...parts, values, botUsername: bot.current.username },
  );
  if (parts.handOver.isOffered && !auto) question.handOver = () => handOverScene(reply, asker);

  const typing = new Typing(scene.presenceChannel(whisper), allowance, parts);
  let draft = question.needsSource ? undefined : parts.live.open(scene, whisper);
  let sent: Sent | undefined;
  let isFree: boolean;
  let isBlocked: boolean;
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
    if (answer.status !== "done") signal.throwIfAborted();
    const code = answer.problem?.code;
    if (code && OWN_FAULTS.includes(code) && entry.attempts < RETRIES) throw new Failure(code);
    if (answer.status === "silent" || (auto && answer.status !== "done")) return "done";
    isFree = answer.status !== "done" || !admission.charge;
    isBlocked = answer.status === "blocked";
    const texts = settings.textsIn();
    const hint = auto && texts("server.posted.how_to_stop", { bot: bot.current.username });
    const text = composeAnswer(answer, texts, {
      hint,
      thoughts: values.agent.innerThoughts && scene.kind === "pm",
    });
    sent = await parts.outbox.send(entry, scene, {
      text,
      whisper,
      isFree,
      provenance: answer.provenance,
    });
  } finally {
    draft?.end(sent);
    parts.afterwards("Clearing the typing indicator", typing.stop());
  }
  if (untitledId && !isBlocked)
    parts.afterwards("Titling a PM", parts.quickChat.title(asker.id, untitledId, question.text));
  if (!auto) parts.onAsked(asker);
  return isFree ? "done" : "answered";
}
