import type { SettingValues } from "../settings/schema";
import type { Member } from "./audience";
import { EVERYONE, groupNamed } from "./groups";

export const TIERS = ["high", "medium", "low"] as const;
export type Tier = (typeof TIERS)[number];

/** The highest tier that lists one of the member's groups. Without one, they have no access. */
export function tierOf(member: Member, access: SettingValues["access"]): Tier | undefined {
  const held = [EVERYONE, ...member.groups];
  return TIERS.find((tier) => access[tier].groups.some((name) => held.includes(groupNamed(name))));
}
