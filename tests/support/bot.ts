import { randomBytes } from "node:crypto";
import type { TestForum } from "./forum";

const LIVE_USERNAME = "docent_test";

/**
 * A trust level 4 account that is not staff, for tests that need the bot without running setup.
 * One keyed call, and three more the first time on a real forum.
 */
export async function botOf(forum: TestForum): Promise<{ id: number; username: string }> {
  const username = forum.live ? LIVE_USERNAME : "docent";
  const path = `/u/${username}.json`;
  let { user } = (await forum.api("GET", path)).body;
  if (!user) {
    const password = randomBytes(16).toString("hex");
    const email = `${username}@example.com`;
    const body = { username, password, email, name: "Docent", active: true, approved: true };
    const created = await forum.ok("POST", "/users.json", { body });
    if (!created.success) throw new Error(created.message);
    ({ user } = await forum.ok("GET", path));
  }
  if (user.trust_level !== 4) {
    await forum.ok("PUT", `/admin/users/${user.id}/trust_level.json`, { body: { level: 4 } });
  }
  return { id: user.id, username };
}
