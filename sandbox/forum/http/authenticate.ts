import { randomUUID } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { forbidden, notFound, notSignedIn } from "../errors";
import type { Forum } from "../forum";
import { Guardian } from "../guardian";
import type { User } from "../records";
import type { ForumContext, ForumEnv } from "./context";
import { scopesAllow } from "./scopes";

/** Not Discourse's name: cookies ignore ports, and a real forum may run on this host too. */
export const SESSION_COOKIE = "_sandbox";
export const CSRF_TOKEN = randomUUID();

const OPEN_TO_VISITORS = /^\/(session(\/|$)|site\/basic-info|srv\/status|login$|letter_avatar)/;

export function authenticate(forum: Forum): MiddlewareHandler<ForumEnv> {
  return async (c, next) => {
    const { call } = c.var;
    const user = call.keyed ? userOfKey(forum, c) : userOfCookie(forum, c);
    call.username = user?.username;
    c.set("guardian", new Guardian(forum, user));
    const writes = call.method !== "GET" && call.method !== "HEAD";
    if (writes && !call.keyed && c.req.header("X-CSRF-Token") !== CSRF_TOKEN) {
      return c.json(["BAD CSRF"], 403);
    }
    if (!user && forum.settings.login_required && !OPEN_TO_VISITORS.test(c.req.path)) {
      throw notSignedIn();
    }
    return next();
  };
}

function userOfCookie(forum: Forum, c: ForumContext): User | undefined {
  const userId = forum.sessions.get(getCookie(c, SESSION_COOKIE) ?? "");
  return userId === undefined ? undefined : forum.users.get(userId);
}

function userOfKey(forum: Forum, c: ForumContext): User {
  const key = [...forum.apiKeys.values()].find(({ key }) => key === c.var.call.key);
  const username = c.req.header("Api-Username");
  const user = username
    ? forum.userNamed(username)
    : forum.users.get(key?.userId ?? Number(c.req.header("Api-User-Id")));
  const usable = key && !key.revokedAt && scopesAllow(key.scopes, c.req.method, c.req.path);
  if (!usable || !user || (key.userId ?? user.id) !== user.id || user.suspendedTill) {
    if (c.req.path.startsWith("/admin/")) throw notFound();
    throw forbidden("The API key or username is not valid for this request.");
  }
  forum.limiter.enforce("keys", {
    max: forum.keyedCallsPerMinute,
    seconds: 60,
    code: "admin_api_key_rate_limit",
  });
  return user;
}
