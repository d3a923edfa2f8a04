import { addApiKey, addGroup, addUser } from "./actions/accounts";
import { addChannel } from "./actions/chat";
import { addCategory } from "./actions/content";
import type { Forum } from "./forum";
import { AutomaticGroup } from "./membership";
import { Permission } from "./records";

export const SANDBOX_KEY = "sandbox";

/** The ids that a new Discourse gives its categories. */
export const SeededCategory = { uncategorized: 1, staff: 3, general: 4 } as const;

/** What a new Discourse has, plus the sandbox's accounts and key. There are no topics yet. */
export function seed(forum: Forum): void {
  for (const [name, id] of Object.entries(AutomaticGroup)) {
    const visibilityLevel = id === AutomaticGroup.everyone ? 3 : 1;
    const messageableLevel = id === AutomaticGroup.moderators ? 99 : 0;
    addGroup(forum, { id, name, automatic: true, visibilityLevel, messageableLevel });
  }
  forum.nextId("group", 40);

  const system = { id: -1, admin: true, moderator: true, trustLevel: 4, password: "" };
  addUser(forum, { ...system, username: "system", name: "system" });
  const admin = addUser(forum, { username: "admin", name: "Admin", admin: true, trustLevel: 4 });
  const alice = addUser(forum, { username: "alice", name: "Alice" });
  const bob = addUser(forum, { username: "bob", name: "Bob" });
  addUser(forum, { username: "docent", name: "Docent", trustLevel: 4 });
  addApiKey(forum, { key: SANDBOX_KEY, description: "Sandbox" });

  addCategory(forum, { id: SeededCategory.uncategorized, name: "Uncategorized", color: "8A8A8A" });
  addCategory(forum, {
    id: SeededCategory.staff,
    name: "Staff",
    color: "E45735",
    permissions: new Map([[AutomaticGroup.staff, Permission.create]]),
  });
  addCategory(forum, { id: SeededCategory.general, name: "General", color: "25AAE2" });

  const everyone = new Set([admin.id, alice.id, bob.id]);
  const staff = new Set([admin.id]);
  addChannel(forum, { name: "Staff", categoryId: SeededCategory.staff, memberIds: staff });
  addChannel(forum, { name: "General", categoryId: SeededCategory.general, memberIds: everyone });

  const badge = { id: 100, name: "Helpful", description: "Granted by hand.", enabled: true };
  forum.badges.set(forum.nextId("badge", badge.id), badge);
}
