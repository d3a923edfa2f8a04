export interface User {
  id: number;
  username: string;
  name: string;
  email: string;
  password: string;
  bio: string;
  admin: boolean;
  moderator: boolean;
  trustLevel: number;
  createdAt: string;
  /** Values by field id. */
  fields: Record<string, string | string[]>;
  avatarTemplate?: string;
  suspendedTill?: string;
  silencedTill?: string;
}

export interface Group {
  id: number;
  name: string;
  fullName: string;
  automatic: boolean;
  /** 0 everyone, 1 signed-in users, 2 members, 3 staff, 4 owners. */
  visibilityLevel: number;
  /** 0 nobody, 1 admins, 2 staff, 3 members and staff, 99 everyone. */
  messageableLevel: number;
  /** Empty for automatic groups, whose members follow from their role and trust level. */
  userIds: Set<number>;
}

export const Permission = { create: 1, reply: 2, read: 3 } as const;

export interface Category {
  id: number;
  name: string;
  slug: string;
  color: string;
  description: string;
  parentId?: number;
  /** The topic that describes the category. */
  topicId?: number;
  /** `Permission` by group id. Empty means that everyone may do everything. */
  permissions: Map<number, number>;
  customFields: Record<string, unknown>;
}

export interface Topic {
  id: number;
  title: string;
  archetype: "regular" | "private_message";
  categoryId: number | null;
  userId: number;
  tags: string[];
  visible: boolean;
  closed: boolean;
  archived: boolean;
  pinned: boolean;
  createdAt: string;
  bumpedAt: string;
  deletedAt: string | null;
  allowedUserIds: Set<number>;
  allowedGroupIds: Set<number>;
  /** In order of post number, deleted ones included. */
  posts: Post[];
  highestPostNumber: number;
  acceptedPostId?: number;
}

export const PostType = { regular: 1, moderatorAction: 2, smallAction: 3, whisper: 4 } as const;

export interface Post {
  id: number;
  topic: Topic;
  number: number;
  type: number;
  user: User;
  raw: string;
  replyToNumber: number | null;
  actionCode?: string;
  version: number;
  hidden: boolean;
  /** What the post said before its author withdrew it. */
  withdrawnRaw?: string;
  createdAt: string;
  updatedAt: string;
  deletedAt: string | null;
}

export interface Channel {
  id: number;
  name: string;
  /** Null for a direct message channel. */
  categoryId: number | null;
  threading: boolean;
  group: boolean;
  memberIds: Set<number>;
  messages: Message[];
}

export interface Message {
  id: number;
  channel: Channel;
  user: User;
  text: string;
  uploads?: Upload[];
  inReplyTo?: Message;
  thread?: Thread;
  edited: boolean;
  createdAt: string;
  deletedAt: string | null;
}

export const ThreadLevel = { normal: 1, tracking: 2 } as const;

export interface Thread {
  id: number;
  title: string | null;
  original: Message;
  /** `ThreadLevel` by user id. */
  levels: Map<number, number>;
}

export interface ApiKey {
  id: number;
  key: string;
  description: string;
  /** Null for an all-users key. */
  userId: number | null;
  scopeMode: string;
  /** Such as `topics:read`. A key without scopes may do everything. */
  scopes: string[];
  createdAt: string;
  revokedAt: string | null;
}

export interface Webhook {
  id: number;
  url: string;
  secret: string;
  active: boolean;
  wildcard: boolean;
  verifyCertificate: boolean;
  eventTypeIds: number[];
  categoryIds: number[];
}

export const NotificationType = {
  mentioned: 1,
  replied: 2,
  quoted: 3,
  privateMessage: 6,
  invited: 7,
  chatMention: 29,
} as const;

export interface Notification {
  id: number;
  user: User;
  type: number;
  subject: Post | Message;
  createdAt: string;
}

export interface Badge {
  id: number;
  name: string;
  description: string;
  enabled: boolean;
}

export interface UserBadge {
  id: number;
  badgeId: number;
  userId: number;
  grantedAt: string;
}

export interface Upload {
  id: number;
  /** Everyone who has uploaded these bytes. */
  userIds: Set<number>;
  filename: string;
  url: string;
  /** The SHA-1 in base 62, with the extension. */
  shortName: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface UserField {
  id: number;
  name: string;
  description: string;
  type: string;
  editable: boolean;
  requirement: string;
  options: string[];
}
