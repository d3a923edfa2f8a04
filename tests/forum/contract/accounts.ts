import { expect, test } from "vitest";
import {
  changeSiteSettings,
  createGroup,
  createUser,
  type Json,
  unique,
} from "../../support/forum";
import { bot, forum, hooks, insiders, member, visit } from "./world";

const groupNames = ({ groups }: Json) => groups.map(({ name }: Json) => name).sort();

export function accounts() {
  test("only an admin sees a member's hidden groups", async () => {
    const path = `/u/${member.username.toUpperCase()}.json`;
    const levels = ["trust_level_0", "trust_level_1"];
    const { user } = await forum.ok("GET", path);
    expect(user).toMatchObject({ id: member.id, trust_level: 1, admin: false, moderator: false });
    expect(user.avatar_template).toContain("{size}");
    expect(groupNames(user)).toEqual([insiders.name, ...levels]);
    expect(groupNames((await forum.ok("GET", path, { as: bot.username })).user)).toEqual(levels);
    expect((await visit("/u/nobody_by_this_name.json")).status).toBe(404);
  });

  test("a taken username is refused with status 200", async () => {
    const body = {
      username: "alice",
      email: `${unique()}@example.com`,
      password: unique("a password"),
    };
    expect(await forum.api("POST", "/users.json", { body })).toMatchObject({
      status: 200,
      body: { success: false },
    });
  });

  test("joining and leaving a group are announced", async () => {
    const group = await createGroup(forum);
    const path = `/groups/${group.id}/members.json`;
    const matches = ({ group_id, user_id }: Json) => group_id === group.id && user_id === bot.id;
    await forum.ok("PUT", path, { body: { usernames: bot.username } });
    await hooks.next("user_added_to_group", matches);
    const { members } = await forum.ok("GET", `/groups/${group.name}/members.json`);
    expect(members).toMatchObject([{ id: bot.id }]);
    await forum.ok("DELETE", path, { body: { usernames: bot.username } });
    await hooks.next("user_removed_from_group", matches);
  });

  test("renaming, suspending and anonymising are announced", async () => {
    const { id, username } = await createUser(forum);
    const renamed = unique("user");
    await forum.ok("PUT", `/u/${username}/preferences/username.json`, {
      body: { new_username: renamed },
    });
    await hooks.next("user_updated", (user) => user.id === id && user.username === renamed);

    await forum.ok("PUT", `/admin/users/${id}/suspend.json`, {
      body: { suspend_until: "2099-01-01T00:00:00.000Z", reason: "A test" },
    });
    await hooks.next("user_suspended", (user) => user.id === id);
    expect((await forum.api("GET", "/latest.json", { as: renamed })).status).toBe(403);

    const anonymous = await forum.ok("PUT", `/admin/users/${id}/anonymize.json`);
    expect(anonymous.username).toMatch(/^anon\d+$/);
    await hooks.next(
      "user_updated",
      (user) => user.id === id && user.username === anonymous.username,
    );
  });

  test("only staff grant badges", async () => {
    await changeSiteSettings(forum, { enable_badges: true });
    const [badge] = (await forum.ok("GET", "/badges.json")).badges;
    const body = { username: member.username, badge_id: badge.id };
    expect((await forum.api("POST", "/user_badges.json", { as: bot.username, body })).status).toBe(
      403,
    );
    const { user_badge } = await forum.ok("POST", "/user_badges.json", { body });
    const granted = await forum.ok("GET", `/user-badges/${member.username}.json`);
    expect(granted.user_badges).toContainEqual(
      expect.objectContaining({ id: user_badge.id, badge_id: badge.id }),
    );
  });
}
