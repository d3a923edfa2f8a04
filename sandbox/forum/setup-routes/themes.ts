import { strFromU8, unzipSync } from "fflate";
import { parse } from "yaml";
import { found, invalid, invalidParameter } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, requireRole } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import type { View } from "../views/users";
import { newTheme, setupStateOf, type Theme } from "./state";

async function readArchive(file: unknown): Promise<Pick<Theme, "name" | "component" | "defaults">> {
  if (!(file instanceof File)) throw invalid("That is not a theme archive.");
  const files = unzipSync(new Uint8Array(await file.arrayBuffer()));
  const read = (name: string): unknown => parse(strFromU8(files[name] ?? new Uint8Array())) ?? {};
  const { name, component = false } = read("about.json") as Partial<Theme>;
  if (!name) throw invalid("The archive has no about.json.");
  const settings = Object.entries(read("settings.yml") as Record<string, { default: unknown }>);
  const defaults = Object.fromEntries(settings.map(([key, setting]) => [key, setting.default]));
  return { name, component, defaults };
}

/** Themes are stored and listed. The sandbox's own pages do not load them. */
export function themeRoutes(forum: Forum): Routes {
  const routes = createRoutes();
  const { themes } = setupStateOf(forum);
  const valuesOf = (theme: Theme): View => ({ ...theme.defaults, ...theme.values });

  function themeOf(c: ForumContext): Theme {
    requireRole(c, "admin");
    const theme = themes.get(idParam(c));
    if (!theme) throw invalidParameter("id");
    return theme;
  }

  const themeView = (theme: Theme): View => ({
    id: theme.id,
    name: theme.name,
    component: theme.component,
    default: theme.id === forum.settings.default_theme_id || undefined,
    enabled: theme.enabled,
    user_selectable: theme.userSelectable,
    parent_themes: theme.parentIds.map((id) => ({ id, name: themes.get(id)?.name })),
    settings: Object.entries(valuesOf(theme)).map(([setting, value]) => ({
      setting,
      value,
      default: theme.defaults[setting],
    })),
  });

  routes.get("/admin/themes", (c) => {
    requireRole(c, "admin");
    return c.json({ themes: [...themes.values()].map(themeView) });
  });

  routes.post("/admin/themes/import", async (c) => {
    requireRole(c, "admin");
    const { params } = c.var;
    const archive = await readArchive(params.values["bundle"]);
    const old = themes.get(params.number("theme_id") ?? 0);
    const theme = old
      ? { ...old, defaults: archive.defaults }
      : newTheme({ ...archive, id: forum.nextId("theme") });
    themes.set(theme.id, theme);
    return c.json({ theme: themeView(theme) }, 201);
  });

  routes.get("/admin/themes/:id", (c) => c.json({ theme: themeView(themeOf(c)) }));

  routes.put("/admin/themes/:id", (c) => {
    const theme = themeOf(c);
    const fields = c.var.params.nested("theme");
    theme.name = fields.text("name") ?? theme.name;
    theme.enabled = fields.flag("enabled") ?? theme.enabled;
    theme.userSelectable = fields.flag("user_selectable") ?? theme.userSelectable;
    if (fields.has("parent_theme_ids")) theme.parentIds = fields.ids("parent_theme_ids");
    return c.json({ theme: themeView(theme) });
  });

  routes.delete("/admin/themes/:id", (c) => {
    themes.delete(themeOf(c).id);
    return c.body(null, 204);
  });

  routes.get("/password-reset", (c) => {
    const scripts = [...themes.values()]
      .filter((it) => it.enabled && it.parentIds.includes(forum.settings.default_theme_id))
      .map(({ id }) => `<script src="/theme-javascripts/${id}.js" data-theme-id="${id}"></script>`);
    return c.html(`<!doctype html><html><head>${scripts.join("")}</head></html>`);
  });

  routes.get("/theme-javascripts/:file", (c) => {
    const theme = found(themes.get(Number.parseInt(c.req.param("file"))));
    const script = `registerSettings(${theme.id}, ${JSON.stringify(valuesOf(theme), null, 2)});`;
    return c.body(script, 200, { "Content-Type": "text/javascript" });
  });

  return routes;
}
