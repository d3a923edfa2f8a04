import type { MiddlewareHandler } from "hono";
import { LRUCache } from "lru-cache";
import type { Forum } from "../forum";
import type { ForumEnv } from "./context";

const LIFETIME_MS = 60_000;

/** Visitors get a reply up to a minute old, once the same address has been asked for twice. */
export function anonymousCache(forum: Forum): MiddlewareHandler<ForumEnv> {
  const entries = new LRUCache<string, { until: number; body?: string }>({ max: 500 });
  return async (c, next) => {
    if (c.var.guardian.user) return next();
    const entry = entries.get(c.req.url);
    const fresh = entry !== undefined && entry.until > forum.now();
    if (fresh && entry.body) {
      const headers = { "Content-Type": "application/json", "X-Discourse-Cached": "true" };
      return c.body(entry.body, 200, headers);
    }
    await next();
    if (c.res.status !== 200) return undefined;
    const body = fresh ? await c.res.clone().text() : undefined;
    entries.set(c.req.url, { until: forum.now() + LIFETIME_MS, body });
    return undefined;
  };
}
