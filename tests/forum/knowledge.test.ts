import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Audience, VISITORS } from "../../server/access/audience";
import { STAFF } from "../../server/access/groups";
import { FEED_KEY } from "../../server/knowledge/crawl/feed";
import { writeState } from "../../server/store/state";
import { startDocent, type TestDocent } from "../support/docent";
import {
  changeSiteSettings,
  createCategory,
  createPost,
  createTopic,
  createUser,
  live,
  openForum,
  type TestForum,
  unique,
  withAdminSession,
} from "../support/forum";

const STAFF_ONLY: Audience = [{ kind: "group", group: STAFF }];
const word = () => unique("w").replace("_", "");

describe.each([
  ["with webhooks", true],
  ["when every webhook is lost", false],
])("the index follows the forum %s", (_, webhooks) => {
  let forum: TestForum;
  let server: TestDocent;
  let categoryId: number;
  let staffId: number;

  const find = (text: string, audience = VISITORS) =>
    server.docent.knowledge.search({ text, audience, limit: 5 });
  const soon = (text: string, audience?: Audience) =>
    expect.poll(() => find(text, audience), { timeout: live ? 90_000 : 15_000 });
  const topicWith = (text: string, fields = {}) =>
    createTopic(forum, {
      as: "admin",
      categoryId,
      raw: `This post mentions ${text} once.`,
      ...fields,
    });
  const replyWith = (topic_id: number, text: string, as = "admin") =>
    createPost(forum, { as, topic_id, raw: `This reply mentions ${text} once.` });

  beforeAll(async () => {
    forum = await withAdminSession(await openForum());
    await changeSiteSettings(forum, { solved_enabled: true, allow_solved_on_all_topics: true });
    categoryId = (await createCategory(forum)).id;
    staffId = (await createCategory(forum, { permissions: { staff: 1 } })).id;
    // With webhooks, no second look comes in time to cover for them.
    const recheckSeconds = webhooks ? 3600 : live ? 0.5 : 0.05;
    const knowledge = { categories: [categoryId, staffId], recheckSeconds };
    server = await startDocent(forum, { webhooks, start: false, settings: { knowledge } });
    // A real forum's older posts would take minutes to pass over.
    const newest = (await topicWith(word())).id;
    const bookmark = {
      newest,
      before: 0,
      backfilling: false,
      categoryIds: [],
      newestCategoryId: 0,
    };
    for (const kind of ["public", "restricted"]) {
      await writeState(server.docent.store, `${FEED_KEY} ${kind} ${forum.url}`, bookmark);
    }
    server.docent.start();
  });
  afterAll(() => forum.close());

  test("a post is made, edited and deleted", async () => {
    const [before, after] = [word(), word()];
    const { id, topic_id } = await topicWith(before);
    await soon(before).toMatchObject([{ url: `${forum.url}/t/${topic_id}/1`, username: "admin" }]);
    await forum.ok("PUT", `/posts/${id}.json`, {
      body: { post: { raw: `It now mentions ${after} instead.` } },
    });
    await soon(after).toHaveLength(1);
    expect(await find(before)).toEqual([]);
    await forum.ok("DELETE", `/t/${topic_id}.json`);
    await soon(after, STAFF_ONLY).toEqual([]);
  });

  test("topics are moved to staff, unlisted and made private", async () => {
    const words = [word(), word(), word()] as const;
    const ids = [];
    for (const text of words) ids.push((await topicWith(text)).topic_id);
    for (const text of words) await soon(text).toHaveLength(1);
    await forum.ok("PUT", `/t/-/${ids[0]}.json`, { body: { category_id: staffId } });
    await forum.ok("PUT", `/t/${ids[1]}/status.json`, {
      body: { status: "visible", enabled: "false" },
    });
    await forum.ok("PUT", `/t/${ids[2]}/convert-topic/private.json`);
    await soon(words[0]).toEqual([]);
    await soon(words[0], STAFF_ONLY).toMatchObject([{ origin: { categoryId: staffId } }]);
    for (const text of words.slice(1)) await soon(text, STAFF_ONLY).toEqual([]);
  });

  test("an answer is accepted, its author anonymised and another post hidden", async () => {
    const [answer, insult] = [word(), word()];
    const author = await createUser(forum);
    const { topic_id } = await topicWith(word());
    const { id } = await replyWith(topic_id, answer, author.username);
    const rude = await replyWith(topic_id, insult, "bob");
    await soon(insult).not.toEqual([]);
    await forum.ok("POST", "/solution/accept.json", { body: { id } });
    await soon(answer).toContainEqual(
      expect.objectContaining({ username: author.username, accepted: true }),
    );
    const { username } = await forum.ok("PUT", `/admin/users/${author.id}/anonymize.json`);
    await soon(answer).toContainEqual(expect.objectContaining({ username, accepted: true }));
    await forum.ok("POST", "/post_actions.json", {
      body: { id: rude.id, post_action_type_id: 4, take_action: "true" },
    });
    // The sandbox has no review queue to announce the flag.
    const flagged = { type: "reviewable", name: "reviewable_created", payload: { topic_id } };
    if (webhooks && !live) server.docent.knowledge.onWebhook(flagged);
    await soon(insult, STAFF_ONLY).toEqual([]);
  });

  test("a post is moved to another topic", async () => {
    const text = word();
    const [source, destination] = [
      await topicWith(word()),
      await topicWith(word(), { categoryId: staffId }),
    ];
    const { id } = await replyWith(source.topic_id, text);
    await soon(text).not.toEqual([]);
    await forum.ok("POST", `/t/${source.topic_id}/move-posts.json`, {
      body: { post_ids: [id], destination_topic_id: destination.topic_id },
    });
    await soon(text).toEqual([]);
  });
});
