import { expect, test } from "vitest";
import { createPost, createPrivateMessage, type Json, unique } from "../../support/forum";
import { adminReply, adminTopic, bot, forum, ids, member, visit } from "./world";

const unlist = ({ topic_id }: Json) =>
  forum.ok("PUT", `/t/${topic_id}/status.json`, { body: { status: "visible", enabled: "false" } });

const numbers = ({ post_stream }: Json) => post_stream.posts.map((post: Json) => post.post_number);
const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, n) => from + n);

export function reading() {
  test("the list of posts has what the caller may read in listed topics, newest first", async () => {
    const open = await adminTopic();
    const whisper = await adminReply(open, { whisper: "true" });
    const restricted = await adminTopic({ categoryId: 3 });
    const unlisted = await adminTopic();
    await unlist(unlisted);
    const pm = await createPrivateMessage(forum, { as: "admin", to: [member.username] });
    const path = `/posts.json?before=${pm.id + 1}`;
    const mine = (posts: Json[]) =>
      ids(posts).filter((id) => ids([open, whisper, restricted, unlisted, pm]).includes(id));

    const { latest_posts } = (await visit(path)).body;
    expect(mine(latest_posts)).toEqual([open.id]);
    expect(latest_posts.find(({ id }: Json) => id === open.id)).toMatchObject({
      raw: open.raw,
      category_id: 4,
      topic_title: expect.stringContaining("A topic for a test"),
    });
    expect(mine((await forum.ok("GET", path)).latest_posts)).toEqual([restricted.id, open.id]);
    expect(ids((await visit(`/posts.json?before=${open.id}`)).body.latest_posts)).not.toContain(
      open.id,
    );
  });

  test("a long topic is read in pages of 20", async () => {
    const posts = [await adminTopic()];
    while (posts.length < 27) posts.push(await adminReply(posts[0]));
    const read = async (path: string) => (await visit(`/t/${posts[0].topic_id}${path}`)).body;

    const start = await read(".json");
    expect(start).toMatchObject({ archetype: "regular", posts_count: 27, highest_post_number: 27 });
    expect(start.post_stream.stream).toEqual(ids(posts));
    expect(numbers(start)).toEqual(range(1, 20));
    expect(start.post_stream.posts[0].raw).toBeUndefined();
    expect(start.details.participants).toMatchObject([{ username: "admin", post_count: 27 }]);

    expect(numbers(await read("/8.json"))).toEqual(range(3, 22));
    expect(numbers(await read("/27.json"))).toEqual(range(8, 27));
    expect(numbers(await read("/posts.json?post_number=24&asc=true"))).toEqual([25, 26, 27]);
    expect(numbers(await read("/posts.json?post_number=4&asc=false"))).toEqual([3, 2, 1]);
    const chosen = await read(`/posts.json?post_ids[]=${posts[25].id}&include_raw=1`);
    expect(chosen.post_stream.posts).toMatchObject([{ raw: posts[25].raw }]);
  });

  test("whispers are left out for those who may not whisper", async () => {
    const first = await adminTopic();
    const whisper = await adminReply(first, { whisper: "true" });
    const path = `/t/${first.topic_id}.json`;
    expect(numbers(await forum.ok("GET", path, { as: bot.username }))).toEqual([1]);
    expect(numbers(await forum.ok("GET", path, { as: member.username }))).toEqual([1, 2]);
    expect((await visit(`/posts/${whisper.id}.json`)).status).toBe(403);
  });

  test("a topic out of reach looks missing, but its posts are forbidden", async () => {
    const { id, topic_id } = await adminTopic({ categoryId: 3 });
    expect(await visit(`/t/${topic_id}.json`)).toMatchObject({
      status: 404,
      body: { error_type: "not_found" },
    });
    expect(await visit(`/t/${topic_id}/posts.json`)).toMatchObject({
      status: 403,
      body: { error_type: "invalid_access" },
    });
    expect((await visit(`/posts/${id}.json`)).status).toBe(403);
    expect((await visit("/posts/999999999.json")).status).toBe(404);
  });

  test("a hidden post keeps its place, and only staff are sent its text", async () => {
    const { topic_id } = await adminTopic();
    const { id, raw } = await createPost(forum, { as: member.username, topic_id });
    const flag = { id, post_action_type_id: 4, take_action: "true" };
    await forum.ok("POST", "/post_actions.json", { body: flag });
    const path = `/t/${topic_id}/posts.json?post_ids[]=${id}&include_raw=1`;

    const [hidden] = (await visit(path)).body.post_stream.posts;
    expect(hidden.hidden).toBe(true);
    expect(JSON.stringify(hidden)).not.toContain(raw);
    expect(ids((await visit("/posts.json")).body.latest_posts)).not.toContain(id);
    const asBot = await forum.ok("GET", path, { as: bot.username });
    expect(JSON.stringify(asBot)).not.toContain(raw);
    expect((await forum.ok("GET", path)).post_stream.posts).toMatchObject([{ hidden: true, raw }]);

    await forum.ok("PUT", `/posts/${id}/unhide.json`);
    expect((await visit(path)).body.post_stream.posts).toMatchObject([{ hidden: false, raw }]);
  });

  test("topics asked for by id drop out when deleted, unlisted, private or moved", async () => {
    const firsts: Json[] = [];
    while (firsts.length < 5) firsts.push(await adminTopic());
    const topicIds = firsts.map(({ topic_id }) => topic_id);
    const [kept, deleted, unlisted, converted, moved] = topicIds;
    const path = `/latest.json?topic_ids=${topicIds.join(",")}`;
    const listed = ({ topic_list }: Json) => ids(topic_list.topics).sort((a, b) => a - b);
    const cached = () => forum.ok("GET", `${path}&${mark}`, { as: null });
    const mark = unique();
    for (let asked = 0; asked < 3; asked++) expect(listed(await cached())).toEqual(topicIds);

    await forum.ok("DELETE", `/t/${deleted}.json`);
    await unlist({ topic_id: unlisted });
    await forum.ok("PUT", `/t/${converted}/convert-topic/private.json`);
    await forum.ok("PUT", `/t/-/${moved}.json`, { body: { category_id: 3 } });

    expect(listed(await cached())).toEqual(topicIds);
    expect(listed((await visit(path)).body)).toEqual([kept]);
    const asBot = await forum.ok("GET", path, { as: bot.username });
    expect(listed(asBot)).toEqual([kept, unlisted]);
    expect(asBot.topic_list.topics).toContainEqual(
      expect.objectContaining({ id: unlisted, visible: false, category_id: 4 }),
    );
  });
}
