import { Hono } from "hono";
import { cors } from "hono/cors";
import { ForumError } from "../discourse/forum-client";
import { Failure } from "../failure";
import type { Log } from "../log";
import type { Settings } from "../settings/settings";
import { memberLimits } from "./member-limits";
import type { Readiness } from "./readiness";
import { atMost, problemResponse, type SignedIn, signedIn } from "./requests";
import type { SignIn } from "./sign-in";

interface Parts {
  forumUrl: string;
  settings: Settings;
  signIn: SignIn;
  session: Hono;
  webhook: Hono;
  memberRoutes: Hono<SignedIn>[];
  readiness: () => Promise<Readiness>;
  log: Log;
}

const MAX_SIGN_IN_BYTES = 128 * 1024;
/** Room for three pasted pictures. */
const MAX_BODY_BYTES = 6200 * 1024;

export function createApp(parts: Parts): Hono<SignedIn> {
  const app = new Hono<SignedIn>()
    .get("/health", (c) => c.json({ name: "docent" }))
    .get("/ready", async (c) => {
      const readiness = await parts.readiness();
      return c.json(readiness, readiness.ready ? 200 : 503);
    })
    .route("/webhook", parts.webhook)
    .use("/api/*", cors({ origin: new URL(parts.forumUrl).origin, maxAge: 86_400 }))
    .use("/api/session/*", atMost(MAX_SIGN_IN_BYTES))
    .route("/api/session", parts.session)
    .use("/api/*", signedIn(parts.signIn), memberLimits(), atMost(MAX_BODY_BYTES));
  for (const routes of parts.memberRoutes) app.route("/api", routes);
  return app
    .notFound((c) => problemResponse(c, new Failure("not_found"), parts.settings))
    .onError((error, c) => {
      const failure =
        error instanceof ForumError
          ? new Failure("forum_unreachable", { cause: error })
          : Failure.from(error);
      if (failure.cause) parts.log.error({ err: failure, route: c.req.path }, "A request failed");
      return problemResponse(c, failure, parts.settings);
    });
}
