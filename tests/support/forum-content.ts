import { randomBytes } from "node:crypto";
import type { Json, TestForum } from "./forum";

// These work on the sandbox and on a real forum. Each says how many keyed calls it costs.

/** Short enough for a username if the prefix has at most 11 characters. */
export function unique(prefix = "t"): string {
  return `${prefix}_${randomBytes(4).toString("hex")}`;
}

export interface TestUser {
  id: number;
  username: string;
  password: string;
}

/** Three calls. The trust level is 1 unless given. */
export async function createUser(forum: TestForum, { trustLevel = 1 } = {}): Promise<TestUser> {
  const username = unique("user");
  const password = randomBytes(12).toString("hex");
  const email = `${username}@example.com`;
  const body = { username, password, email, name: username, active: true, approved: true };
  const created = await forum.ok("POST", "/users.json", { body });
  if (!created.success) throw new Error(created.message);
  const { user } = await forum.ok("GET", `/u/${username}.json`);
  await forum.ok("PUT", `/admin/users/${user.id}/trust_level.json`, {
    body: { level: trustLevel },
  });
  return { id: user.id, username, password };
}

/** One call. Anyone may message the group; a hidden one is visible to admins only. */
export async function createGroup(
  forum: TestForum,
  { members = [], hidden = false }: { members?: string[]; hidden?: boolean } = {},
): Promise<{ id: number; name: string }> {
  const group = {
    name: unique("group"),
    usernames: members.join(","),
    visibility_level: hidden ? 4 : 0,
    messageable_level: 99,
  };
  return (await forum.ok("POST", "/admin/groups.json", { body: { group } })).basic_group;
}

/** One call. Permissions go by group name: 1 create, 2 reply, 3 read. */
export async function createCategory(
  forum: TestForum,
  { permissions, parentId }: { permissions?: Record<string, number>; parentId?: number } = {},
): Promise<{ id: number; name: string; slug: string }> {
  const body = {
    name: unique("Category"),
    color: "0088CC",
    text_color: "FFFFFF",
    permissions,
    parent_category_id: parentId,
  };
  return (await forum.ok("POST", "/categories.json", { body })).category;
}

/** Further fields go to `POST /posts.json` as they are. The author is `alice` unless given. */
type PostFields = { as?: string; raw?: string } & Record<string, unknown>;

/** One call. Validations are skipped, and with them the pause between a member's posts. */
export function createPost(
  forum: TestForum,
  { as = "alice", ...fields }: PostFields,
): Promise<Json> {
  const body = { raw: `Some words for a test, ${unique()}.`, skip_validations: true, ...fields };
  return forum.ok("POST", "/posts.json", { as, body });
}

/** One call. Gives the first post. The category is General unless given. */
export function createTopic(
  forum: TestForum,
  { categoryId = 4, ...fields }: PostFields & { title?: string; categoryId?: number } = {},
): Promise<Json> {
  const title = `A topic for a test ${unique()}`;
  return createPost(forum, { title, category: categoryId, ...fields });
}

/** One call. Gives the first post. `to` holds names of users and groups. */
export function createPrivateMessage(
  forum: TestForum,
  { to, ...fields }: PostFields & { title?: string; to: string[] },
): Promise<Json> {
  return createPost(forum, {
    title: `A message for a test ${unique()}`,
    archetype: "private_message",
    target_recipients: to.join(","),
    ...fields,
  });
}

/** One call, and one for each member. */
export async function createChannel(
  forum: TestForum,
  { categoryId = 4, threading = false, members = [] as string[] } = {},
): Promise<Json> {
  const fields = { name: unique("channel"), chatable_id: categoryId, threading_enabled: threading };
  const { channel } = await forum.ok("POST", "/chat/api/channels.json", {
    as: "admin",
    body: { channel: fields },
  });
  for (const as of members) {
    await forum.ok("POST", `/chat/api/channels/${channel.id}/memberships/me.json`, { as });
  }
  return channel;
}

/** One call, and one to delete it on close. Without a username it is an all-users key. */
export async function createKey(
  forum: TestForum,
  { username, scopes = [] }: { username?: string; scopes?: string[] } = {},
): Promise<string> {
  const fields = {
    description: unique("Test key"),
    username,
    scope_mode: scopes.length > 0 ? "granular" : "global",
    scopes: scopes.map((scope_id) => ({ scope_id })),
  };
  const { key } = await forum.ok("POST", "/admin/api/keys.json", { body: { key: fields } });
  forum.onClose(() => forum.api("DELETE", `/admin/api/keys/${key.id}.json`));
  return key.key;
}

/**
 * One call to read, and two for each setting that changes: closing the forum puts it back.
 * A function is given the present value.
 */
export async function changeSiteSettings(
  forum: TestForum,
  changes: Record<string, string | number | boolean | ((value: string) => string)>,
): Promise<void> {
  const query = Object.keys(changes).map((name) => `names[]=${name}`);
  const { site_settings } = await forum.ok("GET", `/admin/site_settings.json?${query.join("&")}`);
  for (const [name, change] of Object.entries(changes)) {
    const before = String(site_settings.find(({ setting }: Json) => setting === name).value);
    const value = typeof change === "function" ? change(before) : String(change);
    if (value === before) continue;
    const put = (text: string) =>
      forum.ok("PUT", `/admin/site_settings/${name}.json`, { body: { [name]: text } });
    await put(value);
    forum.onClose(() => put(before));
  }
}
