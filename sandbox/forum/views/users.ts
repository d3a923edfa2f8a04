import type { Guardian } from "../guardian";
import { isMember } from "../membership";
import type { Group, User, UserField } from "../records";

export type View = Record<string, unknown>;

export function avatarOf(user: User): string {
  return user.avatarTemplate ?? `/letter_avatar/${user.username.toLowerCase()}/{size}/1.png`;
}

export function basicUserView(user: User): View {
  return {
    id: user.id,
    username: user.username,
    name: user.name,
    avatar_template: avatarOf(user),
  };
}

export function groupView(group: Group): View {
  return {
    id: group.id,
    automatic: group.automatic,
    name: group.name,
    full_name: group.fullName || null,
    visibility_level: group.visibilityLevel,
    messageable_level: group.messageableLevel,
  };
}

export function userView(guardian: Guardian, user: User): View {
  const groups = [...guardian.forum.groups.values()].filter(
    (group) => isMember(user, group) && guardian.canSeeGroup(group),
  );
  const trusted = guardian.staff || guardian.user === user;
  return {
    ...basicUserView(user),
    created_at: user.createdAt,
    admin: user.admin,
    moderator: user.moderator,
    trust_level: user.trustLevel,
    bio_raw: user.bio || undefined,
    email: guardian.user === user ? user.email : undefined,
    user_fields: trusted ? user.fields : undefined,
    suspended_till: user.suspendedTill,
    groups: groups.map(groupView),
  };
}

export function userFieldView({ type, options, ...field }: UserField): View {
  return {
    ...field,
    field_type: type,
    required: field.requirement === "for_all_users",
    position: field.id,
    options: options.length > 0 ? options : undefined,
  };
}
