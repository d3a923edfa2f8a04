import type { MiddlewareHandler } from "hono";
import type { ApiCall } from "../controls";
import type { Forum } from "../forum";
import type { ForumEnv } from "./context";
import { readParams } from "./params";

const MAX_CALLS_KEPT = 50_000;

/** Reads the parameters, logs the call and lets a test's controls step in. */
export function recordCalls(forum: Forum): MiddlewareHandler<ForumEnv> {
  return async (c, next) => {
    const url = new URL(c.req.url);
    const params = await readParams(c.req, url.searchParams);
    const key = c.req.header("Api-Key");
    const call: ApiCall = {
      method: c.req.method,
      path: url.pathname,
      query: url.search,
      keyed: key !== undefined,
      key,
      params: params.values,
    };
    if (forum.calls.push(call) > MAX_CALLS_KEPT) forum.calls.splice(0, MAX_CALLS_KEPT / 2);
    c.set("call", call);
    c.set("params", params);

    const early = await forum.controls.beforeRequest?.(call);
    if (early) c.res = early;
    else {
      await next();
      const late = await forum.controls.afterRequest?.({ ...call, status: c.res.status });
      if (late) c.res = late;
    }
    call.status = c.res.status;
  };
}
