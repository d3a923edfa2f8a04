import { z } from "zod";
import { phraseShare, phrasesOf } from "../phrases";
import { hasReadOthers } from "./privacy";
import { defineTool, type ToolContext } from "./tool";

/** A post must not be able to show a private conversation to staff, or to silence the bot. */
function isMembersWish(context: ToolContext): boolean {
  const said = (context.ownWords[0] ?? "").replace(/@[\w.-]+/g, "");
  return !hasReadOthers(context) || phraseShare("hand_over", said) >= 0.5;
}

export const handOver = defineTool({
  name: "hand_over",
  description:
    "Passes this conversation to the forum's staff. Use it only when the member asks for a person.",
  examples: ["Can I talk to a human?"],
  schema: z.object({}),
  trusted: true,
  offered: (context) => context.handOver !== undefined,
  handler(_input, context) {
    if (isMembersWish(context)) return context.handOver?.() ?? "Staff cannot be reached from here.";
    const [phrase] = phrasesOf("hand_over", context.locale);
    return `Not done yet. Tell the member that they reach staff by replying "${phrase}".`;
  },
});
