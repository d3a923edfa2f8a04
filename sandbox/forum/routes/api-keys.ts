import { addApiKey } from "../actions/accounts";
import { found, invalidParameter } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, requireRole } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import { scopeRoutes } from "../http/scopes";
import type { ApiKey } from "../records";
import { basicUserView, type View } from "../views/users";

function scopeView(scope: string): View {
  const [resource = "", action] = scope.split(":");
  return { scope_id: scope, resource, key: action, action: action?.replaceAll("_", " ") };
}

export function apiKeyRoutes(forum: Forum): Routes {
  const routes = createRoutes().basePath("/admin/api/keys");
  const keyOf = (c: ForumContext): ApiKey => found(forum.apiKeys.get(idParam(c)));

  function keyView(key: ApiKey): View {
    const user = key.userId === null ? undefined : forum.users.get(key.userId);
    return {
      id: key.id,
      truncated_key: key.key.slice(0, 4),
      description: key.description,
      scope_mode: key.scopeMode,
      created_at: key.createdAt,
      revoked_at: key.revokedAt,
      user: user ? basicUserView(user) : null,
      api_key_scopes: key.scopes.map(scopeView),
    };
  }

  routes.use((c, next) => {
    requireRole(c, "admin");
    return next();
  });

  routes.get("/", (c) => {
    const offset = c.var.params.number("offset") ?? 0;
    const keys = [...forum.apiKeys.values()].reverse().slice(offset, offset + 50);
    return c.json({ keys: keys.map(keyView), offset, limit: 50 });
  });

  routes.post("/", (c) => {
    const fields = c.var.params.nested("key");
    const username = fields.text("username");
    const scopes = fields.records("scopes").map((scope) => scope.required("scope_id"));
    if (scopes.some((scope) => !(scope in scopeRoutes))) throw invalidParameter("scopes");
    const key = addApiKey(forum, {
      description: fields.text("description") ?? "",
      userId: username ? found(forum.userNamed(username)).id : null,
      scopeMode: fields.text("scope_mode") ?? "global",
      scopes,
    });
    return c.json({ key: { ...keyView(key), key: key.key } });
  });

  routes.get("/:id", (c) => c.json({ key: keyView(keyOf(c)) }));

  routes.delete("/:id", (c) => {
    forum.apiKeys.delete(keyOf(c).id);
    return c.json(OK);
  });

  return routes;
}
