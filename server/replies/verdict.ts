import { type ForumRights, lineageOf } from "../access/audience";
import { type AutoReply, isOtherBot } from "../settings/groups/replies";
import type { SettingValues } from "../settings/schema";
import { type Command, commandIn } from "./commands";
import { mentions } from "./intake/mentions";
import { isOneToOne, isPrivatePlace, type Scene } from "./scenes/scene";
import { isQuiet, type MemberState, type PlaceState } from "./standing";

export type Verdict =
  /** Not meant for the bot, though an edit could change that. */
  | { kind: "ignore" }
  /** Meant for it, but it may not answer. */
  | { kind: "decline" }
  | { kind: "command"; command: Command }
  /** `auto` applies when the author did not ask, or may not. */
  | { kind: "answer"; asked: boolean; auto?: AutoReply };

export interface Circumstances {
  replies: SettingValues["replies"];
  rights: ForumRights;
  botUsername: string;
  place: PlaceState | undefined;
  author: MemberState;
  edited: boolean;
}

const RAPID_MS = 5000;
const MOST_RAPID_EXCHANGES = 6;

export function answersIn(categoryId: number, chosen: number[], rights: ForumRights): boolean {
  return chosen.length === 0 || lineageOf(categoryId, rights).some((id) => chosen.includes(id));
}

function isPermitted(scene: Scene, { replies, rights }: Circumstances): boolean {
  if (scene.kind === "pm") return replies.privateMessages;
  if (scene.kind !== "topic" && !replies.chat) return false;
  return scene.kind === "dm" || answersIn(scene.categoryId ?? 0, replies.categories, rights);
}

/** No person answers each reply within seconds, time after time; an unlisted bot does. */
function isRunaway({ earlier, trigger }: Scene): boolean {
  const run = [...earlier, trigger].slice(-2 * MOST_RAPID_EXCHANGES);
  const rapid = run.filter((said, index) => {
    const previous = run[index - 1];
    return (
      previous?.byBot && said.author.id === trigger.author.id && said.at - previous.at < RAPID_MS
    );
  });
  return rapid.length >= MOST_RAPID_EXCHANGES;
}

export function isCrowded(scene: Scene): boolean {
  return !isOneToOne(scene) && (isPrivatePlace(scene) || scene.talkerIds.length > 1);
}

/** Whether and how the bot responds to a scene's trigger. */
export function judge(scene: Scene, circumstances: Circumstances): Verdict {
  const { replies, botUsername, place, author, edited } = circumstances;
  const { trigger } = scene;
  const isBot = isOtherBot(replies, trigger.author.username);
  if (trigger.byBot || trigger.author.id < 1 || isBot) return { kind: "decline" };

  const mentioned = mentions(trigger.text, botUsername);
  const isDirect = mentioned || (isOneToOne(scene) && !edited);
  const isImplied = !edited && (trigger.repliesToBot || (scene.botHasSpoken && !isCrowded(scene)));
  const isNewTopic = scene.kind === "topic" && trigger.postNumber === 1 && !edited;
  const auto =
    isNewTopic && !author.opted_out ? replies.autoReply[String(scene.categoryId)] : undefined;
  if (!isDirect && !isImplied && !auto) return { kind: "ignore" };

  const permitted = isPermitted(scene, circumstances);
  const command = isDirect || isImplied ? commandIn(trigger.text, botUsername) : undefined;
  if (command && permitted) return { kind: "command", command };

  const asked = permitted && (isDirect || (isImplied && !author.opted_out));
  if (isQuiet(place) || (!asked && !auto) || isRunaway(scene))
    return { kind: mentioned ? "decline" : "ignore" };
  return { kind: "answer", asked, auto };
}
