import type { Forum } from "../forum";
import { createRoutes, type Routes } from "../http/context";

/** Themes, uploads and the other routes that only `docent setup` needs. */
export const setupRoutes: (forum: Forum) => Routes = createRoutes;
