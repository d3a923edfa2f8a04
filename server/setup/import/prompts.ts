import type { Admin } from "../admin";
import type { Move } from "./move";
import { readCategoryPrompt, readOldTexts } from "./old-plugin";

const TEXTS = new Map([
  ["chatbot.prompt.system.rag.private", "prompts.private"],
  ["chatbot.prompt.system.rag.open", "prompts.public"],
  ["chatbot.quick_access_kick_off.announcement", "panel.greeting"],
]);

/** Gives the keys of the rewritten texts that have no place in Docent. */
export async function moveTexts(move: Move, admin: Admin): Promise<string[]> {
  const left = [];
  for (const [from, text] of await readOldTexts(admin)) {
    const to = TEXTS.get(from);
    if (!to) left.push(from);
    else move.rows.push({ from, to, value: text.trim() });
    const placeholders = to && text.match(/%\{\w+\}/g);
    if (placeholders)
      move.notes.push(`Docent does not fill in ${placeholders.join(", ")} in ${to}.`);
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
