import { Hono } from "hono";
import { getPath } from "hono/utils/url";
import { ForumError, notFound } from "./errors";
import type { Forum } from "./forum";
import { authenticate } from "./http/authenticate";
import type { ForumEnv, Routes } from "./http/context";
import { limitAddresses } from "./http/limit-addresses";
import { recordCalls } from "./http/record-calls";
import { activityRoutes } from "./routes/activity";
import { apiKeyRoutes } from "./routes/api-keys";
import { categoryRoutes } from "./routes/categories";
import { chatChannelRoutes } from "./routes/chat-channels";
import { chatMessageRoutes } from "./routes/chat-messages";
import { groupRoutes } from "./routes/groups";
import { participantRoutes } from "./routes/participants";
import { postRoutes } from "./routes/posts";
import { presenceRoutes } from "./routes/presence";
import { sessionRoutes } from "./routes/session";
import { siteRoutes } from "./routes/site";
import { topicChangeRoutes } from "./routes/topic-changes";
import { topicListRoutes } from "./routes/topic-lists";
import { topicReadingRoutes } from "./routes/topic-reading";
import { uploadRoutes } from "./routes/uploads";
import { userFieldRoutes } from "./routes/user-fields";
import { userRoutes } from "./routes/users";
import { webhookRoutes } from "./routes/webhooks";
import { setupRoutes } from "./setup-routes";

// The first route that matches answers.
const ROUTES = [
  setupRoutes,
  postRoutes,
  topicReadingRoutes,
  topicChangeRoutes,
  participantRoutes,
  categoryRoutes,
  topicListRoutes,
  userRoutes,
  userFieldRoutes,
  uploadRoutes,
  groupRoutes,
  sessionRoutes,
  siteRoutes,
  activityRoutes,
  presenceRoutes,
  apiKeyRoutes,
  webhookRoutes,
  chatChannelRoutes,
  chatMessageRoutes,
];

/** Discourse's JSON API over the given forum. */
export function forumApp(forum: Forum): Routes {
  const app = new Hono<ForumEnv>({ getPath: (request) => getPath(request).replace(/\.json$/, "") });
  app.use(recordCalls(forum), limitAddresses(forum), authenticate(forum));
  for (const routes of ROUTES) app.route("/", routes(forum));
  app.notFound(() => notFound().toResponse());
  app.onError((error) => {
    if (error instanceof ForumError) return error.toResponse();
    console.error(error);
    return Response.json({ status: 500, error: "Internal Server Error" }, { status: 500 });
  });
  return app;
}
