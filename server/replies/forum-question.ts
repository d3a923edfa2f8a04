import type { Audience, Member } from "../access/audience";
import type { Prompts } from "../agent/prompts";
import type { Question } from "../answers/question";
import type { Allowance } from "../discourse/allowance";
import type { AutoReply } from "../settings/groups/replies";
import type { SettingValues } from "../settings/schema";
import { attachmentsIn } from "../tools/attachments/list";
import type { Background } from "./background";
import { withoutMention } from "./intake/mentions";
import { nameOf } from "./place";
import { isOneToOne, isPrivatePlace, type Said, type Scene } from "./scenes/scene";
import { transcriptOf } from "./transcript";

export interface Asking {
  id: string;
  scene: Scene;
  followUps: Said[];
  asker: Member;
  audience: Audience;
  /** Set when the bot answers a new topic unasked. */
  auto?: AutoReply;
  allowance: Allowance;
}

/** Turns a scene into the question that every surface asks. */
export async function questionOf(
  { id, scene, followUps, asker, audience, auto, allowance }: Asking,
  {
    values,
    background,
    prompts,
    botUsername,
  }: { values: SettingValues; background: Background; prompts: Prompts; botUsername: string },
): Promise<Question> {
  const { history, opening, question } = transcriptOf(scene, followUps, values.replies.lookBehind);
  const place = nameOf(scene.place);
  const words = withoutMention(question, botUsername);
  const people = scene.earlier.filter((said) => !said.byBot);
  const subject = [
    isPrivatePlace(scene) ? "" : scene.title,
    ...people.slice(-1).map((said) => said.text),
  ];
  const speakers = [...people, scene.trigger].filter((said) => said.author.id > 0);
  return {
    id,
    surface: scene.kind,
    place,
    // Elsewhere a summary could outlive a post that was hidden from some of the readers.
    remembered:
      isOneToOne(scene) && !scene.trigger.whisper
        ? { place, memberId: asker.id, reach: values.replies.lookBehind }
        : undefined,
    text: question,
    request: auto && prompts("autoReply", { instead: auto.prompt }),
    asker,
    audience,
    isPrivate: isOneToOne(scene),
    isConfidential:
      scene.trigger.whisper ||
      scene.kind === "channel" ||
      (scene.mayReachStranger && !scene.isPublic),
    locale: values.locale,
    persona: auto?.persona,
    history,
    attachments: [...scene.earlier, scene.trigger, ...followUps]
      .reverse()
      .flatMap((said) => attachmentsIn(said.text)),
    background: await background.of(scene, opening, allowance),
    searchText: auto ? `${scene.title}\n${words}` : words,
    searchContext: auto ? [] : subject.filter(Boolean),
    excludeTopicIds: "topicId" in scene.place ? [scene.place.topicId] : undefined,
    needsSource: auto?.mode === "sourced",
    posted: { participants: [...new Set(speakers.map((said) => said.author.username))] },
    allowance,
  };
}
