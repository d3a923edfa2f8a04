/**
 * An automatic group by its id, since its name is translated; any other by its lower-case name,
 * since sign-in and category permissions give nothing else.
 */
export type Group = number | string;

const AUTOMATIC = {
  everyone: 0,
  admins: 1,
  moderators: 2,
  staff: 3,
  trust_level_0: 10,
  trust_level_1: 11,
  trust_level_2: 12,
  trust_level_3: 13,
  trust_level_4: 14,
} as const;

export const { everyone: EVERYONE, admins: ADMINS, staff: STAFF } = AUTOMATIC;
export const ENGLISH_NAMES: ReadonlyMap<string, number> = new Map(Object.entries(AUTOMATIC));

export function groupOf({ id, name }: { id: number; name: string }): Group {
  return Object.values<number>(AUTOMATIC).includes(id) ? id : name.toLowerCase();
}

export function groupNamed(name: string, automaticNames = ENGLISH_NAMES): Group {
  return automaticNames.get(name.toLowerCase()) ?? name.toLowerCase();
}

export function trustLevelGroup(level: number): number {
  return AUTOMATIC.trust_level_0 + level;
}

/** The groups that everyone in this one is sure to be in. */
export function impliedBy(group: Group): Group[] {
  if (group === ADMINS || group === AUTOMATIC.moderators) return [group, STAFF];
  if (typeof group === "string" || group < AUTOMATIC.trust_level_0) return [group];
  const levels = group - AUTOMATIC.trust_level_0 + 1;
  return Array.from({ length: levels }, (_, level) => trustLevelGroup(level));
}

/** The automatic groups that a post or message shows its author to be in. */
export function automaticGroupsOf(author: {
  admin?: boolean | null;
  moderator?: boolean | null;
  trust_level?: number | null;
}): Group[] {
  const roles = [
    author.admin ? [ADMINS] : [],
    author.moderator ? [AUTOMATIC.moderators] : [],
  ].flat();
  return [...new Set([...roles, trustLevelGroup(author.trust_level ?? 0)].flatMap(impliedBy))];
}
