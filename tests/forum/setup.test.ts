import { readFileSync, statSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Host, openHost, said } from "../server/setup/harness";
import { changeSiteSettings, createCategory, createTopic, openForum } from "../support/forum";
import { type Json, type TestForum, unique, withAdminSession } from "../support/forum";

// One installation goes through its whole life, so the tests run in order.

const SHARED_SETTINGS = [
  "enable_discourse_connect_provider",
  "discourse_connect_provider_secrets",
  "allowed_internal_hosts",
  "whispers_allowed_groups",
];

let forum: TestForum;
let host: Host;
let before: Json;
/** A forum that has badges turned off gets a warning. */
let badgeProblems: string[];
let isInstalled = false;
const badge = unique("Badge");

const readKeeper = async () =>
  (await forum.api("GET", `/u/${host.botUsername}_fields.json`)).body.user;

async function snapshot() {
  const read = (path: string) => forum.ok("GET", path);
  const names = SHARED_SETTINGS.map((name) => `names[]=${name}`).join("&");
  const { site_settings } = await read(`/admin/site_settings.json?${names}`);
  const { keys } = await read("/admin/api/keys.json");
  return {
    settings: site_settings.map(({ setting, value }: Json) => [setting, value]),
    keys: keys.filter(({ description }: Json) => description?.startsWith("Docent:")).length,
    webhooks: (await read("/admin/api/web_hooks.json")).web_hooks.filter((hook: Json) =>
      hook.payload_url.startsWith(host.url),
    ),
    themes: (await read("/admin/themes.json")).themes.map(({ id }: Json) => id),
    badge: (await read("/admin/badges.json")).badges.some(({ name }: Json) => name === badge),
    keeper: Boolean((await readKeeper())?.moderator),
    group: (await forum.api("GET", `/groups/${host.botUsername}_group.json`)).status,
  };
}

const readBot = async () => (await forum.ok("GET", `/u/${host.botUsername}.json`)).user;

beforeAll(async () => {
  forum = await withAdminSession(await openForum());
  host = await openHost(forum);
  const withoutLocalhost = (hosts: string) =>
    hosts
      .split("|")
      .filter((name) => name !== "localhost")
      .join("|");
  await changeSiteSettings(forum, { allowed_internal_hosts: withoutLocalhost });
  badgeProblems = (await forum.api("GET", "/badges.json")).status === 404 ? ["no_badge"] : [];
  before = await snapshot();
  forum.onClose(async () => isInstalled && host.uninstall());
});

afterAll(() => forum.close());

test("setup makes a bot that is not staff, and keeps no admin key", async () => {
  await host.configure({
    replies: { whispers: true, badge, handOver: { groups: ["moderators"] } },
  });
  await host.configure({ tools: { userFields: true } });
  isInstalled = true;
  await host.setup();

  expect(await readBot()).toMatchObject({
    name: "Docent",
    trust_level: 4,
    admin: false,
    moderator: false,
    bio_raw: expect.stringContaining("AI assistant"),
    avatar_template: expect.stringContaining("/user_avatar/"),
  });
  expect(await snapshot()).toMatchObject({
    keys: before.keys + 3,
    keeper: true,
    badge: true,
    group: 200,
  });
  expect(statSync(host.file).mode & 0o777).toBe(0o600);
  expect(readFileSync(host.file, "utf8")).not.toContain(forum.adminKey);
});

test("the doctor finds every link working", async () => {
  await host.serve();
  const findings = (await host.doctor()).filter(({ status }) => status !== "ok");
  expect(findings.map(({ code }) => code)).toEqual([...badgeProblems, "no_model"]);
});

test("a second setup changes nothing, and leaves an admin's edits", async () => {
  await forum.ok("PUT", `/u/${host.botUsername}.json`, { body: { name: "Guide", bio_raw: "" } });
  expect(said(await host.plan())).toEqual([]);
});

test("the doctor names the rights that the bot lacks", async () => {
  const closed = await createCategory(forum, { permissions: { staff: 1 } });
  const readOnly = await createCategory(forum, { permissions: { everyone: 3, staff: 1 } });
  for (const { id } of [closed, readOnly]) {
    forum.onClose(() => forum.api("DELETE", `/categories/${id}.json`));
  }
  const autoReply = { 4: {}, [closed.id]: {}, [readOnly.id]: {} };
  await host.configure({ replies: { autoReply, handOver: { groups: ["admins", unique()] } } });
  await host.stop();
  expect(await host.problems()).toEqual([
    "server_is_other",
    ...badgeProblems,
    "cannot_message",
    "no_group",
    "cannot_see",
    "cannot_reply",
  ]);
});

test("uninstall puts the forum back, and keeps the bot's posts", async () => {
  const post = await createTopic(forum, { as: host.botUsername });
  for (const id of [post.user_id, (await readKeeper()).id]) {
    forum.onClose(() => forum.api("DELETE", `/admin/users/${id}.json?delete_posts=true`));
  }
  await host.uninstall();
  isInstalled = false;

  expect(await snapshot()).toEqual(before);
  expect(await readBot()).toMatchObject({ name: "Guide", trust_level: expect.toBeOneOf([0, 1]) });
  const topic = await forum.ok("GET", `/t/${post.topic_id}.json`, { as: null });
  expect(topic.post_stream.posts[0].username).toBe(host.botUsername);
  expect(readFileSync(host.file, "utf8")).not.toMatch(/KEY|SECRET/);
});
