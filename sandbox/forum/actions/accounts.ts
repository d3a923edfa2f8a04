import { randomBytes } from "node:crypto";
import type { Forum } from "../forum";
import type { ApiKey, Group, User } from "../records";
import { groupView } from "../views/users";
import { announceUser } from "./announce";

/** Every account of the sandbox has this password, unless it was created with another. */
export const SANDBOX_PASSWORD = "sandbox";

export function addUser(forum: Forum, fields: Partial<User> & { username: string }): User {
  const user: User = {
    name: "",
    email: `${fields.username.toLowerCase()}@example.com`,
    password: SANDBOX_PASSWORD,
    bio: "",
    admin: false,
    moderator: false,
    trustLevel: 1,
    createdAt: forum.timestamp(),
    fields: {},
    ...fields,
    id: forum.nextId("user", fields.id),
  };
  forum.users.set(user.id, user);
  forum.usersByName.set(user.username.toLowerCase(), user);
  announceUser(forum, "user_created", user);
  return user;
}

/** Mentions in posts are rewritten without a word. */
export function renameUser(forum: Forum, user: User, username: string): void {
  const mention = new RegExp(`@${user.username.replaceAll(".", "\\.")}(?![\\w-])`, "gi");
  for (const post of forum.posts.values()) post.raw = post.raw.replace(mention, `@${username}`);
  forum.usersByName.delete(user.username.toLowerCase());
  forum.usersByName.set(username.toLowerCase(), user);
  user.username = username;
  announceUser(forum, "user_updated", user);
}

export function usernameProblem(forum: Forum, username: string): string | undefined {
  if (!/^\w[\w.-]{1,18}[a-z\d]$/i.test(username)) {
    return "A name has 3 to 20 letters, digits, dots, dashes or underscores.";
  }
  return (forum.userNamed(username) ?? forum.groupNamed(username)) && "That name is taken.";
}

export function logOut(forum: Forum, user: User): void {
  for (const [cookie, userId] of forum.sessions) {
    if (userId === user.id) forum.sessions.delete(cookie);
  }
  announceUser(forum, "user_logged_out", user);
}

export function addGroup(forum: Forum, fields: Partial<Group> & { name: string }): Group {
  const group: Group = {
    fullName: "",
    automatic: false,
    visibilityLevel: 0,
    messageableLevel: 0,
    userIds: new Set(),
    ...fields,
    id: forum.nextId("group", fields.id),
  };
  forum.groups.set(group.id, group);
  forum.sender.emit("group", "group_created", () => groupView(group));
  return group;
}

export function setMembership(forum: Forum, group: Group, user: User, member: boolean): void {
  if (member) group.userIds.add(user.id);
  else group.userIds.delete(user.id);
  const event = member ? "user_added_to_group" : "user_removed_from_group";
  forum.sender.emit("group_user", event, () => ({
    id: forum.nextId("membership"),
    group_id: group.id,
    user_id: user.id,
  }));
}

export function addApiKey(forum: Forum, fields: Partial<ApiKey>): ApiKey {
  const key: ApiKey = {
    key: randomBytes(32).toString("hex"),
    description: "",
    userId: null,
    scopeMode: "global",
    scopes: [],
    createdAt: forum.timestamp(),
    revokedAt: null,
    ...fields,
    id: forum.nextId("key"),
  };
  forum.apiKeys.set(key.id, key);
  return key;
}
