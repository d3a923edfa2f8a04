import type { MiddlewareHandler } from "hono";
import type { Forum } from "../forum";
import type { ForumEnv } from "./context";

const LIMITS = [
  { max: 50, seconds: 10, code: "ip_10_secs_limit" },
  { max: 200, seconds: 60, code: "ip_60_secs_limit" },
];

/** The sandbox listens on loopback only, which Discourse exempts, so this is off by default. */
export function limitAddresses(forum: Forum): MiddlewareHandler<ForumEnv> {
  return async (c, next) => {
    if (!forum.limitLoopback || c.var.call.keyed) return next();
    for (const limit of LIMITS) {
      const wait = forum.limiter.attempt(limit.code, limit);
      if (wait === 0) continue;
      return c.text(`Too many requests from this address. Try again in ${wait} seconds.\n`, 429, {
        "Retry-After": String(wait),
        "Discourse-Rate-Limit-Error-Code": limit.code,
      });
    }
    return next();
  };
}
