import { found } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, requireRole, type Routes } from "../http/context";
import { userFieldView } from "../views/users";

export function userFieldRoutes(forum: Forum): Routes {
  const routes = createRoutes().basePath("/admin/config/user_fields");

  routes.post("/", (c) => {
    requireRole(c, "admin");
    const fields = c.var.params.nested("user_field");
    const field = {
      id: forum.nextId("user field"),
      name: fields.required("name"),
      description: fields.required("description"),
      type: fields.required("field_type"),
      editable: fields.flag("editable") ?? false,
      requirement: fields.text("requirement") ?? "optional",
      options: fields.list("options"),
    };
    forum.userFields.set(field.id, field);
    return c.json({ user_field: userFieldView(field) });
  });

  routes.delete("/:id", (c) => {
    requireRole(c, "admin");
    forum.userFields.delete(found(forum.userFields.get(idParam(c))).id);
    return c.json(OK);
  });

  return routes;
}
