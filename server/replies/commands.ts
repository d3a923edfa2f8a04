import { LOCALES, translate } from "../texts";
import { withoutMention } from "./intake/mentions";

const COMMANDS = ["mute", "unmute", "opt_out", "opt_in", "hand_over", "reset_quota"] as const;
export type Command = (typeof COMMANDS)[number];

const LONGEST = 80;

const normalised = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\bplease\b|[^\p{L}\p{N}]/gu, "");

/** A message that is nothing but one of the set phrases, in any of our languages. */
export function commandIn(text: string, botUsername: string): Command | undefined {
  if (text.length > LONGEST + botUsername.length) return undefined;
  const said = normalised(withoutMention(text, botUsername));
  return COMMANDS.find((command) =>
    LOCALES.flatMap((locale) => translate(locale, `server.commands.${command}.phrases`).split("|"))
      .map(normalised)
      .includes(said),
  );
}
