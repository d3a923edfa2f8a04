import { z } from "zod";
import type { ForumMap } from "../../access/forum-map";
import { ENGLISH_NAMES, type Group } from "../../access/groups";
import type { ForumClient } from "../../discourse/forum-client";
import { mayMessage } from "../../discourse/groups";

export const bareNames = (typed: string[]): string[] =>
  typed.flatMap((name) => name.trim().replace(/^@/, "") || []);

/** An automatic group has its English name. */
export const nameOf = (group: Group): string =>
  [...ENGLISH_NAMES].find(([, id]) => id === group)?.[0] ?? String(group);

/**
 * The groups as a document names them. A mistyped one would reach nobody, and is refused. Without the
 * bot's key the forum cannot be asked, and the names are taken as typed.
 */
export async function checkedAudience(
  typed: string[],
  { forum, map }: { forum: ForumClient; map: ForumMap },
  refusal: (name: string) => Error,
): Promise<string[]> {
  if (!forum.hasBotKey) return typed;
  const names = bareNames(typed);
  const others = names.filter((name) => !ENGLISH_NAMES.has(name.toLowerCase()));
  for (const name of others) {
    if ((await mayMessage(forum, name)) !== undefined) continue;
    // A refused key gets the same answer as a missing group, but fails here too.
    await forum.get("/session/current.json", z.unknown(), { as: "bot", priority: "reply" });
    throw refusal(name);
  }
  if (others.length > 0 && !map.loaded) await map.refresh({ priority: "reply" });
  return names.map((name) => nameOf(map.groupNamed(name)));
}
