import { escapeHtml } from "../cook";
import { found, invalid } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, requireRole, type Routes } from "../http/context";
import { PostType } from "../records";
import { defaultSiteSettings } from "../site-settings";
import { basicCategoryView, visibleCategories } from "../views/categories";
import { userFieldView } from "../views/users";

const AVATAR_COLORS = ["#0b6bb0", "#a8431c", "#23794a", "#7a4bb3", "#a8326a", "#5d6b16"];
const defaults = new Map(Object.entries(defaultSiteSettings));

export function siteRoutes(forum: Forum): Routes {
  const routes = createRoutes();
  const { settings } = forum;

  routes.get("/srv/status", (c) => c.text("ok"));

  routes.get("/site/basic-info", (c) =>
    c.json({
      title: settings.title,
      description: settings.site_description,
      locale: settings.default_locale,
      login_required: settings.login_required,
    }),
  );

  routes.get("/about", (c) => c.json({ about: { title: settings.title, version: "3.5.0" } }));

  routes.get("/site", (c) => {
    const { guardian } = c.var;
    const groups = [...forum.groups.values()].filter((group) => guardian.canSeeGroup(group));
    return c.json({
      uncategorized_category_id: 1,
      post_types: { regular: PostType.regular, whisper: PostType.whisper },
      groups: groups.map(({ id, name, automatic }) => ({ id, name, automatic })),
      user_fields: [...forum.userFields.values()].map(userFieldView),
      categories: visibleCategories(guardian).map(basicCategoryView),
    });
  });

  routes.get("/admin/site_settings", (c) => {
    requireRole(c, "admin");
    const names = c.var.params.list("names");
    const chosen = Object.entries(settings).filter(([n]) => !names.length || names.includes(n));
    return c.json({
      site_settings: chosen.map(([setting, value]) => ({
        setting,
        value: String(value),
        default: String(defaults.get(setting)),
        secret: setting.endsWith("_secrets"),
      })),
    });
  });

  routes.put("/admin/site_settings/:name", (c) => {
    requireRole(c, "admin");
    const name = c.req.param("name");
    if (!defaults.has(name)) throw invalid(`There is no setting named ${name}.`);
    const text = c.var.params.text(name) ?? "";
    const type = typeof defaults.get(name);
    const value = type === "boolean" ? text === "true" : type === "number" ? Number(text) : text;
    Object.assign(settings, { [name]: value });
    return c.body(null, 204);
  });

  routes.get("/letter_avatar/:name/*", (c) => {
    const { id, username } = found(forum.userNamed(c.req.param("name")));
    const color = AVATAR_COLORS.at(id % AVATAR_COLORS.length);
    const letter = escapeHtml(([...username][0] ?? "").toUpperCase());
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48"><path fill="${color}" d="M0 0h48v48H0z"/><text x="24" y="33" fill="#fff" font-family="sans-serif" font-size="26" text-anchor="middle">${letter}</text></svg>`;
    return c.body(svg, 200, { "Content-Type": "image/svg+xml" });
  });

  return routes;
}
