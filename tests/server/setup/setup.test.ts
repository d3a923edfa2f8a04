import { chmodSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { addGroup, addUser, addWebhook } from "../../../sandbox/forum";
import { newTheme } from "../../../sandbox/forum/setup-routes/state";
import { addressesOf } from "../../../server/setup/addresses";
import { READER_SCOPES } from "../../../server/setup/rights";
import { parseEnvironment } from "../../../server/settings/environment";
import { said } from "./harness";
import { openSandbox } from "./sandbox";

const OTHERS = {
  enable_discourse_connect_provider: true,
  discourse_connect_provider_secrets: "wiki.example.com|the wiki's secret",
  allowed_internal_hosts: "intranet",
  whispers_allowed_groups: "3",
};

test("a plan changes nothing, on the forum or on disk, and shows no secret", async () => {
  const { host, writes } = await openSandbox();
  const plan = await host.plan();
  expect(plan.changes.length).toBeGreaterThan(5);
  expect(said(plan).join()).not.toMatch(/[0-9a-f]{32}/);
  expect([writes(), readdirSync(host.folder)]).toEqual([[], []]);
});

test("a whole setup takes at most half of a minute's calls", async () => {
  const { host, state } = await openSandbox();
  await host.setup();
  expect(state.calls.filter(({ keyed }) => keyed).length).toBeLessThanOrEqual(30);
});

test("an address that only the shell has is written too", async () => {
  const { host, state } = await openSandbox();
  host.shell.DISCOURSE_URL = state.url;
  await host.setup();
  expect(readFileSync(host.file, "utf8")).toContain(`DISCOURSE_URL=${state.url}\n`);
  expect((await host.plan()).changes).toEqual([]);
});

test("others' rows, webhooks, themes and lines survive setup and uninstall", async () => {
  const { host, state, themes, snapshot } = await openSandbox(OTHERS);
  addWebhook(state, { url: `${state.url}/another/webhook`, active: false });
  themes.set(50, newTheme({ id: 50, name: "Docent", component: true, parentIds: [-1] }));
  const lines = "# Mine\r\nOPENAI_API_KEY='a b'\r\n";
  writeFileSync(host.file, lines);
  const before = snapshot();
  await host.configure({ replies: { whispers: true, badge: "Curious cat" } });

  await host.setup();
  expect(state.settings.discourse_connect_provider_secrets).toMatch(/^wiki.*secret\nlocalhost\|/);
  expect(state.settings.allowed_internal_hosts).toBe("intranet|localhost");
  await host.uninstall();
  expect(snapshot()).toEqual(before);
  expect(readFileSync(host.file, "utf8").startsWith(lines)).toBe(true);
  expect(readdirSync(join(host.folder, "data"))).toContain("docent.db");
  expect(said(await host.uninstall())).toEqual([]);
});

describe.each(["beforeRequest", "afterRequest"] as const)("an interruption in %s", (hook) => {
  test("of any write is made good by running it again", { timeout: 180_000 }, async () => {
    for (let cut = 1; ; cut += 1) {
      const { host, state, snapshot, bot, component } = await openSandbox();
      const replies = { whispers: true, badge: "Curious cat" };
      await host.configure({ replies, tools: { userFields: true } });
      const before = snapshot();
      async function interrupted(run: () => Promise<unknown>) {
        let writes = 0;
        state.controls[hook] = ({ method }) =>
          method !== "GET" && ++writes === cut ? new Response(null, { status: 502 }) : undefined;
        await run().catch((error: Error) => expect(error.message).toContain("502"));
        state.controls[hook] = undefined;
        await run();
        return writes >= cut;
      }

      const wasCut = await interrupted(host.setup);
      expect(said(await host.plan())).toEqual([]);
      expect([state.apiKeys.size - 1, state.webhooks.size, component().parentIds]).toEqual([
        3,
        1,
        [-1],
      ]);
      expect(bot().avatarTemplate).toBeDefined();
      await interrupted(host.uninstall);
      expect([snapshot(), bot().trustLevel]).toEqual([before, 0]);
      if (!wasCut) return expect(cut).toBeGreaterThan(12);
    }
  });
});

describe("the bot's account", () => {
  test("is never a person's that happens to have the name", async () => {
    const { host, writes } = await openSandbox();
    await expect(host.setup({ botUsername: "Alice" })).rejects.toThrow(/@alice exists.*--adopt/);
    await expect(host.setup({ botUsername: "admin", adopt: true })).rejects.toThrow(/is staff/);
    await expect(host.setup({ botUsername: "system", adopt: true })).rejects.toThrow(/Discourse/);
    expect(writes()).toEqual([]);
  });

  test("keeps its profile when adopted, and gets its trust level back", async () => {
    const { host, state } = await openSandbox();
    const profile = {
      name: "Helper",
      bio: "Ours.",
      avatarTemplate: "/user_avatar/x",
      trustLevel: 2,
    };
    const user = addUser(state, { username: "helper", ...profile });
    await host.setup({ botUsername: "helper", adopt: true });
    expect(user).toMatchObject({ ...profile, trustLevel: 4 });
    await host.uninstall();
    expect(user).toMatchObject(profile);
  });

  test("is discourse-chatbot's admin only on request, with a warning", async () => {
    const { host, state, pluginSettings } = await openSandbox();
    addUser(state, { id: -4, username: "Chatbot", admin: true, trustLevel: 4 });
    for (const setting of ["chatbot_enabled", "discourse_ai_enabled", "ai_bot_enabled"]) {
      pluginSettings.push({ plugin: "any", setting, value: "true", default: "true" });
    }
    expect((await host.plan()).notes.join()).toMatch(/chatbot is on.*AI's bot is on.*not reused/);
    const adopting = await host.plan({ botUsername: "chatbot", adopt: true });
    expect(adopting.notes.join()).toContain("@Chatbot is an admin");
  });

  test("is followed through a rename", async () => {
    const { host, forum } = await openSandbox();
    await host.setup();
    const body = { new_username: "guide" };
    await forum.ok("PUT", `/u/${host.botUsername}/preferences/username.json`, { body });
    await expect(host.plan({ botUsername: "third" })).rejects.toThrow("The bot is @guide");
    expect(said(await host.setup({ botUsername: undefined }))).toHaveLength(1);
    expect(host.installation().environment.DOCENT_BOT_USERNAME).toBe("guide");
  });

  test("is not whoever has its id on a forum that was rebuilt", async () => {
    const { host, state, bot } = await openSandbox();
    await host.setup();
    const { id, username } = bot();
    state.usersByName.delete(username);
    const person = addUser(state, { id, username: "carol", createdAt: "2030-01-01T00:00:00Z" });
    await host.setup({ botUsername: undefined });
    expect([person.trustLevel, bot().trustLevel]).toEqual([1, 4]);
  });

  test("is not created while registration is closed, nor into another's group", async () => {
    const { host, state } = await openSandbox({ allow_new_registrations: false });
    await expect(host.plan()).rejects.toThrow(/allow_new_registrations is off/);
    state.settings.allow_new_registrations = true;
    addGroup(state, { name: `${host.botUsername}_group` });
    await expect(host.plan()).rejects.toThrow(/group .* exists/);
  });

  test("speaks the forum's language", async () => {
    const { host, bot } = await openSandbox({ default_locale: "ja" });
    await host.setup();
    expect(bot().bio).toContain("アシスタント");
    expect((await host.installation().readSettings()).locale).toBe("ja");
  });
});

describe("sign-in", () => {
  test("is not turned on while that would wake another site's row", async () => {
    const { host } = await openSandbox({ ...OTHERS, enable_discourse_connect_provider: false });
    const error = await host.plan().catch((it: Error) => it.message);
    expect(error).toContain("wiki.example.com");
    expect(error).not.toContain("wiki's secret");
  });

  test("stays on for a site that came to rely on it", async () => {
    const { host, state } = await openSandbox();
    await host.setup();
    state.settings.discourse_connect_provider_secrets += "\nlocalhost|a later secret";
    await host.uninstall();
    expect(state.settings).toMatchObject({
      enable_discourse_connect_provider: true,
      discourse_connect_provider_secrets: "localhost|a later secret",
    });
  });

  test("keeps a row that was added while the plan was being read", async () => {
    const { host, state } = await openSandbox(OTHERS);
    const plan = await host.plan();
    state.settings.discourse_connect_provider_secrets += "\nshop.example.com|new";
    await plan.apply();
    expect(state.settings.discourse_connect_provider_secrets.split("\n")).toHaveLength(3);
  });
});

describe("running it again", () => {
  test("adds a right when its feature is turned on, and takes it back after", async () => {
    const { host, state } = await openSandbox(OTHERS);
    const scopes = () => [...state.apiKeys.values()].flatMap((key) => key.scopes);
    await host.setup();
    expect([scopes(), state.settings.whispers_allowed_groups]).toEqual([READER_SCOPES, "3"]);

    const replies = { autoReply: { 4: { mode: "whisper" as const } }, badge: "Helpful" };
    await host.configure({ replies, tools: { userFields: true } });
    await host.setup();
    expect(scopes()).toEqual([...READER_SCOPES, "badges:assign_badge_to_user", "users:update"]);
    expect(state.settings.whispers_allowed_groups).toBe("3|41");
    const keeper = state.userNamed(`${host.botUsername}_fields`);
    expect(keeper).toMatchObject({ moderator: true, admin: false });
    expect([...state.apiKeys.values()].at(-1)?.userId).toBe(keeper?.id);

    const off = { autoReply: { 4: { mode: "always" as const } }, badge: "" };
    await host.configure({ replies: off, tools: { userFields: false } });
    await host.setup();
    expect([scopes(), state.settings.whispers_allowed_groups]).toEqual([READER_SCOPES, "3"]);
    expect(readFileSync(host.file, "utf8")).not.toContain("PROFILE_KEY");
    expect(keeper?.moderator).toBe(false);
  });

  test("makes no moderator of an account that poses as setup's", async () => {
    const { host, state } = await openSandbox();
    addUser(state, { username: `${host.botUsername}_fields`, email: "me@docent.invalid" });
    await host.configure({ tools: { userFields: true } });
    await expect(host.plan()).rejects.toThrow("is not setup's");
  });

  test("replaces a bot key that could act as anyone", async () => {
    const { host, forum } = await openSandbox();
    await host.setup();
    host.installation().save({ DOCENT_BOT_KEY: forum.adminKey });
    await host.setup();
    expect(readFileSync(host.file, "utf8")).not.toContain(`=${forum.adminKey}`);
  });

  test("moves everything to a new address, and keeps admins' choices for the theme", async () => {
    const { host, state, themes, component } = await openSandbox();
    await host.setup();
    Object.assign(component(), { name: "Ours", parentIds: [], values: { button_label: "Ask" } });
    themes.get(-2)!.userSelectable = true;
    const serverUrl = "https://docent.example.com";
    // Nothing is delivered to it, since no event follows the change of address.
    await host.setup({ serverUrl, resolve: () => Promise.resolve(["93.184.215.14"]) });
    expect([...state.webhooks.values()]).toMatchObject([{ url: `${serverUrl}/webhook` }]);
    state.webhooks.clear();
    expect(state.settings.allowed_internal_hosts).toBe("");
    expect(state.settings.discourse_connect_provider_secrets).toMatch(/^docent.example.com\|\w+$/);
    expect(themes.size).toBe(3);
    expect(component()).toMatchObject({
      name: "Ours",
      parentIds: [-2],
      defaults: { server_url: serverUrl },
      values: { button_label: "Ask" },
    });
  });

  test("mends a revoked key, a filtered webhook and a readable file", async () => {
    const { host, state } = await openSandbox();
    await host.setup();
    state.apiKeys.get(2)!.revokedAt = state.timestamp();
    Object.assign(state.webhooks.get(1)!, { categoryIds: [4], eventTypeIds: [201], active: false });
    chmodSync(host.file, 0o644);
    await host.setup();
    await host.serve();
    expect([await host.problems(), statSync(host.file).mode & 0o777]).toEqual([[], 0o600]);
    expect([state.apiKeys.size, state.webhooks.get(1)?.categoryIds]).toEqual([3, []]);
  });

  test("after the data folder is lost makes no second of anything", async () => {
    const { host, snapshot } = await openSandbox();
    await host.setup();
    const installed = snapshot();
    rmSync(join(host.folder, "data"), { recursive: true });
    await host.setup();
    expect(snapshot()).toEqual(installed);
  });

  test("after an uninstall takes up the same account", async () => {
    const { host, state } = await openSandbox();
    await host.setup();
    await host.uninstall();
    const users = state.users.size;
    await host.setup();
    await host.serve();
    expect([await host.problems(), state.users.size]).toEqual([[], users]);
  });
});

describe("addresses", () => {
  const none = parseEnvironment({});

  test("are taken as people type them", () => {
    expect(
      addressesOf(none, { forum: "Forum.example.com/", url: " https://a.example/docent/ " }),
    ).toEqual({
      forumUrl: "https://forum.example.com",
      serverUrl: "https://a.example/docent",
    });
  });

  test.each([
    [{ url: "https://a.example" }, /--forum/],
    [{ forum: "https://f.example" }, /--url/],
    [{ forum: "ftp://f.example", url: "https://a.example" }, /plain address/],
    [{ forum: "https://f.example", url: "https://f.example/" }, /not of the forum/],
    [{ forum: "https://f.example", url: "http://a.example" }, /HTTPS/],
  ])("%j is refused", (typed, message) => {
    expect(() => addressesOf(none, typed)).toThrow(message);
  });

  test("of another forum do not take over an installation", () => {
    const installed = parseEnvironment({ DISCOURSE_URL: "https://f.example" });
    const typed = { forum: "https://g.example", url: "https://a.example" };
    expect(() => addressesOf(installed, typed)).toThrow("belongs to https://f.example");
  });
});
