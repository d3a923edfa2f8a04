import type { Forum } from "../forum";
import { createRoutes, type Routes } from "../http/context";
import { accountRoutes } from "./accounts";
import { pluginRoutes } from "./plugins";
import { themeRoutes } from "./themes";

/** Themes, avatars and the other routes that only setup, the doctor and import need. */
export function setupRoutes(forum: Forum): Routes {
  return createRoutes()
    .route("/", themeRoutes(forum))
    .route("/", accountRoutes(forum))
    .route("/", pluginRoutes(forum));
}
