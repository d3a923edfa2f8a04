import type { Admin } from "../admin-api";
import type { Move } from "./move";
import { readCategoryPrompt, readOldTexts } from "./old-plugin";

const TEXTS = new Map([
  ["chatbot.prompt.system.rag.private", "prompts.private"],
  ["chatbot.prompt.system.rag.open", "prompts.public"],
  ["chatbot.prompt.private_message.title_creation", "prompts.title"],
  ["chatbot.quick_access_kick_off.announcement", "panel.greeting"],
]);

const SENTENCE_END = /(?<=[.!?](?=\s)|[。！？\n])/;
const PLACEHOLDER = /%\{\w+\}/;

/** The plugin's placeholders, such as the date, stand for things that Docent adds by itself. */
function withoutPlaceholders(move: Move, from: string, text: string): string {
  const sentences = text.split(SENTENCE_END);
  for (const dropped of sentences.filter((sentence) => PLACEHOLDER.test(sentence))) {
    move.notes.push(`Left out of ${from}, for its placeholder: ${JSON.stringify(dropped.trim())}`);
  }
  return sentences
    .filter((sentence) => !PLACEHOLDER.test(sentence))
    .join("")
    .trim();
}

/** Gives the keys of the rewritten texts that have no place in Docent. */
export async function moveTexts(move: Move, admin: Admin): Promise<string[]> {
  const left = [];
  for (const [from, text] of await readOldTexts(admin)) {
    const to = TEXTS.get(from);
    if (to) move.rows.push({ from, to, value: withoutPlaceholders(move, from, text) });
    else left.push(from);
  }
  return left;
}

export async function moveCategoryPrompts(move: Move, admin: Admin): Promise<void> {
  const from = "auto_respond_categories";
  let moved = false;
  for (const id of move.old.list(from)) {
    const prompt = await readCategoryPrompt(admin, id);
    if (prompt === undefined) continue;
    move.set(from, `replies.autoReply.${id}.mode`, "always");
    if (prompt.trim()) move.set(from, `replies.autoReply.${id}.prompt`, prompt.trim());
    moved = true;
  }
  if (!moved) return;
  move.notes.push(
    'Auto-replies keep answering every new topic. With the mode "sourced", the bot stays silent ' +
      "unless the forum has a good source.",
  );
}
