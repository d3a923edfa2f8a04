import { deadlineIn } from "../../deadline";
import { publicUrlOf } from "../../settings/environment";
import { type DoctorParts, failed, ok, type Outcome } from "./finding";

const TIMEOUT_MS = 30_000;
/** Discourse gives anything that does not look like a browser a page without theme scripts. */
const BROWSER = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36";
const THEME_SCRIPT = /(?<=(?:src|href)=")[^"]*\/theme-javascripts\/[^"]+/g;
/** In a theme's script up to Discourse 3.5, and escaped in the page itself after that. */
const SERVER_URL = /server_url(?:\\*(?:"|&quot;))?:\s*\\*(?:"|&quot;)([^"\\&]*)/g;

async function load(url: URL): Promise<string> {
  const headers = { "user-agent": BROWSER, accept: "text/html,*/*" };
  const response = await fetch(url, { headers, signal: deadlineIn(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`GET ${url.href}: HTTP ${response.status}`);
  return response.text();
}

/** Themes have no API for members, so this reads the forum's page as a visitor's browser would. */
export async function checkTheme({ environment, forum }: DoctorParts): Promise<Outcome[]> {
  // Unlike the home page, it is a page of the forum even when members sign in elsewhere.
  const page = new URL(`${forum.url}/password-reset?_=${Date.now()}`);
  const html = await load(page);
  const scripts = [...new Set(html.match(THEME_SCRIPT))];
  const texts = await Promise.all(scripts.map((address) => load(new URL(address, page))));
  const found = [html, ...texts].flatMap((text) =>
    Array.from(text.matchAll(SERVER_URL), ([, url = ""]) => url.trim().replace(/\/+$/, "")),
  );
  const url = publicUrlOf(environment);
  if (found.includes(url)) return [ok("theme_ok")];
  if (found.length === 0) return [failed("theme_absent")];
  return [failed("theme_elsewhere", { found: found.join(", "), url })];
}
