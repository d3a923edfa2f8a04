import { ensure, forbidden, found, invalid } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, requireRole, type Routes, signedIn } from "../http/context";

/** Email addresses, avatars, who may be messaged, and the admins' side of badges. */
export function accountRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  routes.get("/u/:name/emails", (c) => {
    const user = found(forum.userNamed(c.req.param("name")));
    ensure(signedIn(c) === user || c.var.guardian.admin);
    return c.json({ email: user.email, secondary_emails: [] });
  });

  routes.put("/u/:name/preferences/avatar/pick", (c) => {
    const user = found(forum.userNamed(c.req.param("name")));
    ensure(signedIn(c) === user || c.var.guardian.staff);
    const type = c.var.params.text("type") ?? "system";
    const upload = forum.uploads.get(c.var.params.number("upload_id") ?? 0);
    if (type !== "system" && !upload) throw invalid("That picture cannot be found.");
    user.avatarTemplate =
      upload && `/user_avatar/sandbox/${user.username.toLowerCase()}/{size}/${upload.id}_2.png`;
    return c.json(OK);
  });

  routes.get("/user_avatar/:host/:name/:size/:file", (c) => {
    const { bytes } = found(forum.uploads.get(Number.parseInt(c.req.param("file"))));
    return c.body(bytes, 200, { "Content-Type": "image/png" });
  });

  routes.get("/groups/:name/messageable", (c) => {
    signedIn(c);
    const group = forum.groupNamed(c.req.param("name"));
    if (!group) throw forbidden();
    return c.json({ messageable: c.var.guardian.canMessageGroup(group) });
  });

  routes.get("/admin/badges", (c) => {
    requireRole(c, "admin");
    const badges = [...forum.badges.values()].map((badge) => ({
      ...badge,
      grant_count: forum.userBadges.filter(({ badgeId }) => badgeId === badge.id).length,
    }));
    return c.json({ badges });
  });

  routes.post("/admin/badges", (c) => {
    requireRole(c, "admin");
    const { params } = c.var;
    const name = params.required("name");
    if ([...forum.badges.values()].some((it) => it.name === name)) throw invalid("Name is taken.");
    const description = params.text("description") ?? "";
    const badge = { id: forum.nextId("badge"), name, description, enabled: true };
    forum.badges.set(badge.id, badge);
    return c.json({ badge });
  });

  routes.delete("/admin/badges/:id", (c) => {
    requireRole(c, "admin");
    forum.badges.delete(found(forum.badges.get(idParam(c))).id);
    return c.body(null, 200);
  });

  return routes;
}
