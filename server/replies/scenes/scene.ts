import type { LRUCache } from "lru-cache";
import type { Group } from "../../access/groups";
import type { Allowance } from "../../discourse/allowance";
import type { BotProfile } from "../../discourse/bot-profile";
import type { ChatChannel } from "../../discourse/chat";
import type { ForumClient } from "../../discourse/forum-client";
import type { ForumTopic } from "../../discourse/topics";
import type { Place } from "../place";

export interface Person {
  id: number;
  username: string;
}

/** A post or a chat message. */
export interface Said {
  id: number;
  postNumber?: number;
  author: Person;
  /** The author's automatic groups, as far as the message shows them. */
  groups: Group[];
  text: string;
  at: number;
  byBot: boolean;
  repliesToBot: boolean;
  whisper: boolean;
}

export interface Sent {
  id: number;
  postNumber?: number;
}

/** A conversation around one message, read from the forum just now. */
export interface Scene {
  place: Place;
  kind: "topic" | "pm" | "channel" | "dm";
  title: string;
  url: string;
  categoryId?: number;
  /** Whether a visitor could read it. */
  isPublic: boolean;
  /** Begun by e-mail, so possibly by a stranger who gets its replies but can read nothing else. */
  mayReachStranger: boolean;
  /** In a PM or DM, who is in it beside the bot. */
  people: Person[];
  groups: Group[];
  /** Who opened it. */
  ownerId?: number;
  /** The people who have said something, in the whole topic or in the chat's recent past. */
  talkerIds: number[];
  botHasSpoken: boolean;
  /** The topic's first post or the thread's first message. */
  opening?: Said;
  earlier: Said[];
  trigger: Said;
  later: Said[];
  maxLength: number;
  presenceChannel(whisper: boolean): string;
  /** Undefined when the forum holds it for approval. */
  send(text: string, whisper: boolean): Promise<Sent | undefined>;
  /** Whether the bot has replied to the trigger. Absent where its replies name no message. */
  hasLinkedReply?: () => Promise<boolean>;
  /** What the bot has said since a message. */
  botMessagesAfter(id: number): Promise<Said[]>;
}

export const isPrivatePlace = ({ kind }: Scene): boolean => kind === "pm" || kind === "dm";

export function isOneToOne(scene: Scene): boolean {
  return isPrivatePlace(scene) && scene.people.length === 1 && scene.groups.length === 0;
}

/** What was learned of a message on its way in, by its key. It saves a call while it is fresh. */
export type Hints = LRUCache<
  string,
  { isPrivate?: boolean; topic?: ForumTopic; channel?: ChatChannel }
>;

export interface Reading {
  forum: ForumClient;
  bot: BotProfile;
  allowance: Allowance;
  lookBehind: number;
  signal: AbortSignal;
}
