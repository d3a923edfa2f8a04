import type { Browser, BrowserContext, BrowserContextOptions } from "playwright-core";
import { expect } from "vitest";
import { themeArchive } from "../../server/setup/theme-archive";
import {
  changeSiteSettings,
  type CookieSession,
  fetchPatiently,
  type TestForum,
  unique,
} from "./forum";

/** Attaches the component to a theme of its own, which nobody else gets, and gives that theme's id. */
export async function installTheme(forum: TestForum, serverUrl: string): Promise<number> {
  // Showing a tip saves the profile, which ends the member's session with Docent.
  await changeSiteSettings(forum, { enable_user_tips: false });
  const body = new FormData();
  body.set("bundle", new Blob([themeArchive({ serverUrl })]), "docent.zip");
  const headers = { "Api-Key": forum.adminKey, "Api-Username": "system" };
  const url = `${forum.url}/admin/themes/import.json`;
  const reply = await fetchPatiently(url, { method: "POST", body, headers });
  const component = reply.body.theme;
  if (!component) throw new Error(`Import failed: ${reply.status} ${JSON.stringify(reply.body)}`);
  forum.onClose(() => forum.api("DELETE", `/admin/themes/${component.id}.json`));
  expect(component.theme_fields.filter(({ error }) => error)).toEqual([]);

  const { theme } = await forum.ok("POST", "/admin/themes.json", {
    body: { theme: { name: unique() } },
  });
  forum.onClose(() => forum.api("DELETE", `/admin/themes/${theme.id}.json`));
  await forum.ok("PUT", `/admin/themes/${theme.id}.json`, {
    body: { theme: { child_theme_ids: [component.id], user_selectable: true } },
  });
  return theme.id;
}

/** A browser profile in which the member is signed in and has chosen the theme. */
export async function themedContext(
  browser: Browser,
  { forum, session, themeId }: { forum: TestForum; session: CookieSession; themeId: number },
  options: BrowserContextOptions = {},
): Promise<BrowserContext> {
  const { username } = (await session.xhr("GET", "/session/current.json")).body.current_user;
  const { user } = (await session.xhr("GET", `/u/${username}.json`)).body;
  const cookies = [
    ...session.cookies,
    ["theme_ids", `${themeId}|${user.user_option.theme_key_seq}`],
  ];
  const context = await browser.newContext(options);
  context.setDefaultTimeout(120_000);
  await context.addCookies(cookies.map(([name, value]) => ({ name, value, url: forum.url })));
  return context;
}
