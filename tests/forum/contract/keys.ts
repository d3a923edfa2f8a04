import { expect, test } from "vitest";
import { READER_SCOPES } from "../../../server/setup/rights";
import { createKey, readReply } from "../../support/forum";
import { adminTopic, bot, forum, visit } from "./world";

export function keys() {
  test("a reader's scopes open reading and nothing else", async () => {
    const key = await createKey(forum, { scopes: READER_SCOPES });
    const { id, topic_id } = await adminTopic({ categoryId: 3 });
    const expected = {
      "/posts.json": 200,
      "/private-posts.json": 200,
      "/latest.json": 200,
      "/categories.json": 200,
      "/c/3/show.json": 200,
      "/u/alice.json": 200,
      [`/t/${topic_id}/1.json`]: 200,
      [`/t/${topic_id}/posts.json`]: 200,
      [`/posts/${id}.json`]: 403,
      "/site.json": 403,
      "/groups.json": 403,
      "/admin/site_settings.json": 404,
    };
    const statuses: Record<string, number> = {};
    for (const path of Object.keys(expected)) {
      statuses[path] = (await forum.api("GET", path, { key, as: "system" })).status;
    }
    expect(statuses).toEqual(expected);
  });

  test("a user's key acts as that user only", async () => {
    const key = await createKey(forum, { username: bot.username });
    const as = (name: string) => forum.api("GET", "/session/current.json", { key, as: name });
    expect((await as(bot.username)).body.current_user.id).toBe(bot.id);
    expect(await as("alice")).toMatchObject({
      status: 403,
      body: { error_type: "invalid_access" },
    });
  });

  test("admin routes do not exist for others", async () => {
    expect((await visit("/admin/api/keys.json")).status).toBe(404);
  });

  test("all keys share 60 calls a minute", async () => {
    if (forum.sandbox) forum.sandbox.keyedCallsPerMinute = 60;
    const call = async (key: string) =>
      readReply(
        await fetch(`${forum.url}/session/current.json`, {
          headers: { "Api-Key": key, "Api-Username": "alice" },
        }),
      );
    const other = await createKey(forum);
    let reply = await call(forum.adminKey);
    for (let calls = 0; reply.status === 200 && calls < 200; calls++) {
      reply = await call(forum.adminKey);
    }
    expect(reply).toMatchObject({ status: 429, body: { error_type: "rate_limit" } });
    expect(reply.headers.get("Discourse-Rate-Limit-Error-Code")).toBe("admin_api_key_rate_limit");
    expect(Number(reply.headers.get("Retry-After"))).toBe(reply.body.extras.wait_seconds);
    expect((await call(other)).status).toBe(429);
    expect((await visit("/latest.json")).status).toBe(200);
  });
}
