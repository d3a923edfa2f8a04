import { phraseShare } from "../phrases";
import { withoutMention } from "./intake/mentions";

const COMMANDS = ["mute", "unmute", "opt_out", "opt_in", "hand_over", "reset_quota"] as const;
export type Command = (typeof COMMANDS)[number];

const LONGEST = 80;

/** A message that is nothing but one of the set phrases. */
export function commandIn(text: string, botUsername: string): Command | undefined {
  if (text.length > LONGEST + botUsername.length) return undefined;
  const said = withoutMention(text, botUsername);
  return COMMANDS.find((command) => phraseShare(command, said) === 1);
}
