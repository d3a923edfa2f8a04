import type { Group, User } from "./records";

export const AutomaticGroup = {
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

export function isStaff(user: User | undefined): boolean {
  return user !== undefined && (user.admin || user.moderator);
}

/** As in Discourse, `everyone` has no members. */
export function isMember(user: User, group: Group): boolean {
  if (!group.automatic) return group.userIds.has(user.id);
  switch (group.id) {
    case AutomaticGroup.everyone:
      return false;
    case AutomaticGroup.admins:
      return user.admin;
    case AutomaticGroup.moderators:
      return user.moderator;
    case AutomaticGroup.staff:
      return isStaff(user);
    default:
      return user.trustLevel >= group.id - AutomaticGroup.trust_level_0;
  }
}
