import type { Forum } from "../forum";
import { createRoutes, requireRole, type Routes } from "../http/context";
import { setupStateOf } from "./state";

const PAGE_SIZE = 50;

/** What other plugins keep in the forum: their site settings and admins' changes to their texts. */
export function pluginRoutes(forum: Forum): Routes {
  const routes = createRoutes();
  const { pluginSettings, textOverrides } = setupStateOf(forum);

  routes.get("/admin/site_settings", async (c, next) => {
    requireRole(c, "admin");
    const plugin = c.var.params.text("plugin");
    if (plugin)
      return c.json({ site_settings: pluginSettings.filter((it) => it.plugin === plugin) });
    await next();
    const names = c.var.params.list("names");
    const added = pluginSettings.filter((it) => names.length === 0 || names.includes(it.setting));
    const { site_settings } = (await c.res.json()) as { site_settings: unknown[] };
    c.res = Response.json({ site_settings: [...site_settings, ...added] });
  });

  routes.get("/admin/customize/site_texts", (c) => {
    requireRole(c, "admin");
    const { params } = c.var;
    const [locale, query] = [params.required("locale"), params.text("q") ?? ""];
    const texts = textOverrides.filter((it) => it.locale === locale && it.id.includes(query));
    const start = (params.number("page") ?? 0) * PAGE_SIZE;
    return c.json({
      site_texts: texts.slice(start, start + PAGE_SIZE).map(({ id, value }) => ({ id, value })),
      extras: texts.length > start + PAGE_SIZE ? { has_more: true } : {},
    });
  });

  return routes;
}
