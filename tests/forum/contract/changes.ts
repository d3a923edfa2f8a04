import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { createPost, createPrivateMessage, type Json, unique } from "../../support/forum";
import { adminReply, adminTopic, forum, hooks, member, visit } from "./world";

const about = (id: number) => (payload: Json) => payload.id === id;

export function changes() {
  test("a ping is signed over its body", async () => {
    await forum.ok("POST", `/admin/api/web_hooks/${hooks.id}/ping.json`);
    const { headers, text } = await hooks.next("ping");
    expect(JSON.parse(text)).toEqual({ ping: "OK" });
    expect(headers.get("X-Discourse-Instance")).toBe(forum.url);
    expect(headers.get("X-Discourse-Event-Signature")).toBe(
      `sha256=${createHmac("sha256", hooks.secret).update(text).digest("hex")}`,
    );
  });

  test("event types are listed by name, and a short secret is refused", async () => {
    const { extras } = await forum.ok("GET", "/admin/api/web_hooks.json");
    expect(extras.grouped_event_types.post).toContainEqual({
      id: 201,
      name: "post_created",
      group: "post",
    });
    expect(Object.values(extras.grouped_event_types).flat()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ id: 1101, name: "accepted_solution" }),
        expect.objectContaining({ id: 1401, name: "user_added_to_group" }),
        expect.objectContaining({ id: 1801, name: "chat_message_created" }),
      ]),
    );
    const body = { web_hook: { secret: "short" } };
    const path = `/admin/api/web_hooks/${hooks.id}.json`;
    expect((await forum.api("PUT", path, { body })).status).toBe(422);
  });

  test("a new topic is announced with its post, even in a restricted category", async () => {
    const { id, topic_id, raw } = await adminTopic({ categoryId: 3 });
    const topic = (await hooks.next("topic_created", about(topic_id))).payload;
    expect(topic).toMatchObject({
      category_id: 3,
      visible: true,
      created_by: { username: "admin" },
    });
    expect(topic.details).toBeUndefined();
    expect((await hooks.next("post_created", about(id))).payload).toMatchObject({
      raw,
      topic_id,
      topic_title: topic.title,
      topic_archetype: "regular",
      topic_posts_count: 1,
      category_id: 3,
      category_slug: "staff",
      post_number: 1,
      post_type: 1,
      reply_to_post_number: null,
      username: "admin",
      admin: true,
      hidden: false,
      user_deleted: false,
      deleted_at: null,
    });
  });

  test("a new PM is announced with its author, but not with who is in it", async () => {
    const { topic_id } = await createPrivateMessage(forum, { as: "admin", to: ["bob"] });
    const { payload } = await hooks.next("topic_created", about(topic_id));
    expect(payload).toMatchObject({
      archetype: "private_message",
      created_by: { id: expect.any(Number), username: "admin" },
    });
    expect(JSON.stringify(payload)).not.toContain('"bob"');
  });

  test("a topic's new title, tags and status are announced for the topic", async () => {
    const { topic_id } = await adminTopic();
    const body = { title: `A better title for this ${unique()}`, tags: ["contract"] };
    await forum.ok("PUT", `/t/-/${topic_id}.json`, { body });
    expect((await hooks.next("topic_edited", about(topic_id))).payload).toMatchObject(body);

    await forum.ok("PUT", `/t/${topic_id}/status.json`, {
      body: { status: "visible", enabled: "false" },
    });
    const { payload } = await hooks.next("topic_visible_status_updated", about(topic_id));
    expect(payload.visible).toBe(false);
    expect((await visit(`/t/${topic_id}.json`)).body.post_stream.posts[1]).toMatchObject({
      post_type: 3,
      action_code: "visible.disabled",
    });
  });

  test("staff delete and recover posts and topics", async () => {
    const first = await adminTopic();
    const { id } = await adminReply(first);
    await forum.ok("DELETE", `/posts/${id}.json`);
    await hooks.next("post_destroyed", about(id));
    expect((await visit(`/posts/${id}.json`)).status).toBe(404);
    const asStaff = await forum.ok("GET", `/t/${first.topic_id}/posts.json?post_ids[]=${id}`);
    expect(asStaff.post_stream.posts).toMatchObject([{ deleted_at: expect.any(String) }]);

    await forum.ok("PUT", `/posts/${id}/recover.json`);
    await hooks.next("post_recovered", about(id));
    await forum.ok("DELETE", `/t/${first.topic_id}.json`);
    await hooks.next("topic_destroyed", about(first.topic_id));
    await hooks.next("post_destroyed", about(first.id));
    expect((await visit(`/t/${first.topic_id}.json`)).status).toBe(404);
  });

  test("a post that its author deletes stays, with other text", async () => {
    const { topic_id } = await adminTopic();
    const { id, raw } = await createPost(forum, { as: member.username, topic_id });
    await forum.ok("DELETE", `/posts/${id}.json`, { as: member.username });
    expect((await hooks.next("post_edited", about(id))).payload.raw).not.toBe(raw);
    await hooks.next("post_destroyed", about(id));
    const { body } = await visit(`/posts/${id}.json`);
    expect(body).toMatchObject({ user_deleted: true, deleted_at: null });
  });

  test("moved posts keep their ids, and only a note in the old topic is announced", async () => {
    const [source, destination] = [await adminTopic(), await adminTopic()];
    const { id } = await adminReply(source);
    await forum.ok("POST", `/t/${source.topic_id}/move-posts.json`, {
      body: { post_ids: [id], destination_topic_id: destination.topic_id },
    });
    await hooks.next(
      "post_created",
      (post) => post.topic_id === source.topic_id && post.action_code === "split_topic",
    );
    const { body } = await visit(`/posts/${id}.json`);
    expect(body).toMatchObject({ topic_id: destination.topic_id, post_number: 2 });
    const events = hooks.received.filter((h) => h.event.startsWith("post_") && h.payload.id === id);
    expect(events.map(({ event }) => event)).toEqual(["post_created"]);
  });

  test("an accepted answer is announced and marked", async () => {
    const { id, topic_id } = await adminReply(await adminTopic());
    await forum.ok("POST", "/solution/accept.json", { body: { id } });
    await hooks.next("accepted_solution", about(id));
    const { body } = await visit(`/t/${topic_id}.json`);
    expect(body.accepted_answer).toMatchObject({ post_number: 2, username: "admin" });
    expect(body.post_stream.posts[1].accepted_answer).toBe(true);
  });
}
