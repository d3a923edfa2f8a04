import type { Turn } from "../agent/messages";
import { withoutFooter } from "./compose";
import { isOneToOne, type Said, type Scene } from "./scenes/scene";

const POST_QUOTE =
  /\[quote="[^"\n]{0,200}?post:(\d{1,10}), ?topic:(\d{1,10})[^\]\n]{0,60}\]((?:(?!\[\/?quote).)*)\[\/quote\]\s*/gs;

/** What the model is shown of a conversation. */
export interface Transcript {
  history: Turn[];
  /** The opening message, when it is further back than the history reaches. */
  opening?: Said;
  question: string;
}

/** The author's further messages that came within the delay, each of the one before. */
export function followUpsOf({ trigger, later }: Scene, delayMs: number): Said[] {
  const run = [trigger];
  for (const said of later) {
    const isOwn = said.author.id === trigger.author.id && said.whisper === trigger.whisper;
    // Chat gives times to the second.
    const isQuick = said.at - (run.at(-1)?.at ?? 0) <= delayMs + 1000;
    if (delayMs > 0 && isOwn && isQuick) run.push(said);
  }
  return run.slice(1);
}

export function transcriptOf(scene: Scene, followUps: Said[], lookBehind: number): Transcript {
  const window = lookBehind > 0 ? scene.earlier.slice(-lookBehind) : [];
  // The answer to an earlier message may have been posted after this one.
  const answers = scene.later.filter((said) => said.byBot && lookBehind > 0);
  const opening = window.some((said) => said.id === scene.opening?.id) ? undefined : scene.opening;
  const topicId = "topicId" in scene.place ? scene.place.topicId : undefined;
  const withoutRepeats = (said: Said): string =>
    said.text.replace(POST_QUOTE, (quote, post: string, topic: string, passage: string) => {
      const original = [opening, ...window].find((it) => it?.postNumber === Number(post));
      if (Number(topic) !== topicId || !original) return quote;
      // In the question, a part of a post says which part it is about.
      const isPointed = said.id >= scene.trigger.id && passage.length < original.text.length * 0.8;
      return isPointed ? quote : "";
    });

  const history = [...window, ...answers].flatMap((said): Turn[] => {
    const text = said.byBot ? withoutFooter(said.text) : withoutRepeats(said).trim();
    if (text === "") return [];
    if (said.byBot) return [{ id: said.id, role: "assistant", text }];
    return [
      {
        id: said.id,
        role: "user",
        text: isOneToOne(scene) ? text : `${said.author.username}: ${text}`,
      },
    ];
  });
  const question = [scene.trigger, ...followUps].map(withoutRepeats).join("\n\n");
  return { history, opening, question };
}
