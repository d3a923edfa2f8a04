import type { PromptName } from "../settings/groups/prompts";
import type { Settings } from "../settings/settings";
import { fillPlaceholders } from "../texts";

/** A named prompt, with its placeholders filled. */
export type Prompts = (
  name: PromptName,
  options?: { /** Used in its place, unless empty. */ instead?: string; draft?: boolean },
) => string;

export function promptsOf(settings: Settings, botName: () => string, forumUrl = ""): Prompts {
  return (name, { instead, draft } = {}) => {
    const { prompts, draftPrompts } = settings.current;
    const template = instead || (draft && draftPrompts[name]) || prompts[name];
    return fillPlaceholders(template, { bot: botName(), forum: forumUrl });
  };
}
