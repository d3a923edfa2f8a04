import { expect, test } from "vitest";
import { createGroup, createPrivateMessage, type Json } from "../../support/forum";
import { bot, forum, hooks, ids, insiders, member, visit } from "./world";

const usernames = (users: Json[]) => users.map(({ username }) => username).sort();

export function privateMessages() {
  test("a message is announced without its participants, and only they and admins read it", async () => {
    const { id, topic_id } = await createPrivateMessage(forum, {
      as: member.username,
      to: [bot.username],
    });
    const { payload } = await hooks.next("post_created", (post) => post.id === id);
    expect(payload).toMatchObject({ topic_archetype: "private_message", category_id: null });
    expect(JSON.stringify(payload)).not.toContain(bot.username);

    const path = `/t/${topic_id}.json`;
    const { details } = await forum.ok("GET", path);
    expect(usernames(details.allowed_users)).toEqual(usernames([bot, member]));
    expect((await forum.api("GET", path, { as: "bob" })).status).toBe(404);

    const listed = await forum.ok("GET", "/private-posts.json", { as: bot.username });
    expect(ids(listed.private_posts)).toContain(id);
    expect((await visit("/private-posts.json")).status).toBe(404);
  });

  test("a message is in its sender's sent list, and in the recipient's inbox", async () => {
    const { topic_id } = await createPrivateMessage(forum, {
      as: bot.username,
      to: [member.username],
    });
    const box = async (name: string, { username }: Json) =>
      ids((await forum.ok("GET", `/topics/${name}/${username}.json`)).topic_list.topics);
    expect(await box("private-messages-sent", bot)).toContain(topic_id);
    expect(await box("private-messages", member)).toContain(topic_id);
    expect(await box("private-messages", bot)).not.toContain(topic_id);
    expect(await box("private-messages-sent", member)).not.toContain(topic_id);
  });

  test("users and groups are invited and removed, with only a small action to show for it", async () => {
    const { topic_id } = await createPrivateMessage(forum, { as: "admin", to: [bot.username] });
    const group = await createGroup(forum, { members: ["bob"] });
    const path = `/t/${topic_id}`;
    await forum.ok("POST", `${path}/invite.json`, { body: { user: member.username } });
    await forum.ok("POST", `${path}/invite-group.json`, {
      as: bot.username,
      body: { group: group.name },
    });
    const { details } = await forum.ok("GET", `${path}.json`, { as: "bob" });
    expect(usernames(details.allowed_users)).toEqual(
      usernames([{ username: "admin" }, bot, member]),
    );
    expect(details.allowed_groups).toMatchObject([{ id: group.id, name: group.name }]);

    await forum.ok("PUT", `${path}/remove-allowed-user.json`, {
      body: { username: member.username },
    });
    await forum.ok("PUT", `${path}/remove-allowed-group.json`, { body: { name: group.name } });
    expect((await forum.api("GET", `${path}.json`, { as: "bob" })).status).toBe(404);
    const { post_stream } = await forum.ok("GET", `${path}.json`);
    expect(post_stream.posts.slice(1).map((post: Json) => post.action_code)).toEqual([
      "invited_user",
      "invited_group",
      "removed_user",
      "removed_group",
    ]);
  });

  test("the bot retitles someone else's message only by editing its first post", async () => {
    const { id, raw, topic_id } = await createPrivateMessage(forum, {
      as: "admin",
      to: [bot.username],
    });
    const [as, title] = [bot.username, "A title from the bot"];
    expect((await forum.api("PUT", `/t/-/${topic_id}.json`, { as, body: { title } })).status).toBe(
      403,
    );
    await forum.ok("PUT", `/posts/${id}.json`, { as, body: { title, post: { raw } } });
    const { payload } = await hooks.next("topic_edited", (topic) => topic.id === topic_id);
    expect(payload.title).toBe(title);
  });

  test("the bot can message moderators and open groups, but not staff", async () => {
    const send = (to: string) => createPrivateMessage(forum, { as: bot.username, to: [to] });
    await expect(send("moderators")).resolves.toMatchObject({ post_number: 1 });
    await expect(send("staff")).rejects.toThrow(" 422 ");
    await expect(send(insiders.name)).resolves.toMatchObject({ post_number: 1 });
  });
}
