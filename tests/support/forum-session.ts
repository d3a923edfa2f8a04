import { SANDBOX_PASSWORD } from "../../sandbox/forum";
import { fetchPatiently, type Reply, type TestForum } from "./forum";
import { changeSiteSettings } from "./forum-content";

export interface CookieSession {
  /** By name, for a browser context. */
  cookies: Map<string, string>;
  /** Calls the forum as its own pages do: an XHR with the session's cookies. */
  xhr(method: string, path: string, body?: unknown): Promise<Reply>;
  /** Has the forum answer a DiscourseConnect request, and gives the signed answer. */
  signOn(request: { sso: string; sig: string }): Promise<{ sso: string; sig: string }>;
}

/** Signs in by password, with no keyed call. A real forum allows six sign-ins a minute. */
export async function signIn(
  forum: Pick<TestForum, "url" | "live">,
  user: string | { username: string; password: string },
): Promise<CookieSession> {
  const seededPassword = forum.live ? process.env.DISCOURSE_PASSWORD : SANDBOX_PASSWORD;
  const { username, password } =
    typeof user === "string" ? { username: user, password: seededPassword } : user;
  const cookies = new Map<string, string>();

  async function xhr(method: string, path: string, body?: unknown): Promise<Reply> {
    const csrf = method === "GET" ? "" : (await xhr("GET", "/session/csrf.json")).body.csrf;
    const reply = await fetchPatiently(forum.url + path, {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: {
        Accept: "application/json",
        "Content-Type": "application/json",
        "X-Requested-With": "XMLHttpRequest",
        "X-CSRF-Token": csrf,
        Cookie: [...cookies].map(([name, value]) => `${name}=${value}`).join("; "),
      },
    });
    for (const cookie of reply.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(cookie) ?? [];
      cookies.set(name, value);
    }
    return reply;
  }

  const { body } = await xhr("POST", "/session.json", { login: username, password });
  if (!body.user) throw new Error(`${username} could not sign in: ${JSON.stringify(body)}`);

  return {
    cookies,
    xhr,
    async signOn({ sso, sig }) {
      const reply = await xhr("GET", `/session/sso_provider?${new URLSearchParams({ sso, sig })}`);
      if (reply.status !== 200) throw new Error(`Sign-on failed with status ${reply.status}.`);
      const answer = new URL(reply.body.redirect_url).searchParams;
      return { sso: answer.get("sso") ?? "", sig: answer.get("sig") ?? "" };
    },
  };
}

/** Turns the DiscourseConnect provider on for a host, until the forum is closed. */
export function allowSignOn(forum: TestForum, secret: string, host = "127.0.0.1"): Promise<void> {
  return changeSiteSettings(forum, {
    enable_discourse_connect_provider: true,
    discourse_connect_provider_secrets: (rows) => `${rows}\n${host}|${secret}`.trim(),
  });
}

/**
 * The same forum, where calls that name no user, or `admin`, go through the admin's own session.
 * They then leave the 60 keyed calls a minute to what is being tested.
 */
export async function withAdminSession(forum: TestForum): Promise<TestForum> {
  const admin = await signIn(forum, "admin");
  return {
    ...forum,
    api(method, path, call = {}) {
      const { as = "admin", key, body } = call;
      // Only a call with a key can create an active account.
      const keyed = as !== "admin" || key !== undefined || path === "/users.json";
      return keyed ? forum.api(method, path, call) : admin.xhr(method, path, body);
    },
  };
}
