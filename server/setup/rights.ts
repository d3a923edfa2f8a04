import type { SettingValues } from "../settings/schema";

/** Not `users:list`, which lists every email address, nor `global:read`, which reads secrets. */
export const READER_SCOPES = [
  "topics:read",
  "topics:read_lists",
  "posts:list",
  "categories:list",
  "categories:show",
  "users:show",
];

export const BOT_TRUST_LEVEL = 4;

/** What the features that are turned on need from the forum. */
export interface Rights {
  whispers: boolean;
  badge?: string;
  readerScopes: string[];
  /** Undefined when no key is needed for members' profile fields. */
  profileScopes?: string[];
}

export function rightsFor({ replies, tools }: SettingValues): Rights {
  const badge = replies.badge || undefined;
  return {
    whispers:
      replies.whispers || Object.values(replies.autoReply).some(({ mode }) => mode === "whisper"),
    badge,
    readerScopes: [...READER_SCOPES, ...(badge ? ["badges:assign_badge_to_user"] : [])],
    profileScopes: tools.userFields ? ["users:update"] : undefined,
  };
}
