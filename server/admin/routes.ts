import { Hono } from "hono";
import type { SignedIn } from "../http/requests";
import { adminsOnly } from "./admins-only";
import { answerRoutes } from "./answer-routes";
import { categoryPromptRoutes } from "./category-prompt-routes";
import { correctionRoutes } from "./correction-routes";
import { overviewRoutes } from "./overview-routes";
import type { AdminParts } from "./parts";
import { promptRoutes } from "./prompt-routes";
import { quotaRoutes } from "./quota-routes";
import { explainRefusal } from "./refusal";
import { settingRoutes } from "./setting-routes";
import { textRoutes } from "./text-routes";

export { consolePages } from "./console-pages";

const ROUTES = [
  overviewRoutes,
  settingRoutes,
  quotaRoutes,
  promptRoutes,
  categoryPromptRoutes,
  textRoutes,
  answerRoutes,
  correctionRoutes,
];

/** Everything below `/api/admin`, for a request that is already signed in. */
export function adminRoutes(parts: AdminParts): Hono<SignedIn> {
  const app = new Hono<SignedIn>().use(adminsOnly(parts));
  for (const routes of ROUTES) app.route("/", routes(parts));
  return app.onError(explainRefusal);
}
