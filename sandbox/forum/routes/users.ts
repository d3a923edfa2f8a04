import { addUser, logOut, renameUser, usernameProblem } from "../actions/accounts";
import { announceUser } from "../actions/announce";
import { ensure, found, invalid } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, requireRole, signedIn } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import type { User } from "../records";
import { userView } from "../views/users";

export function userRoutes(forum: Forum): Routes {
  const routes = createRoutes();
  const named = (c: ForumContext): User => found(forum.userNamed(c.req.param("name") ?? ""));

  function editable(c: ForumContext): User {
    ensure(signedIn(c) === named(c) || c.var.guardian.staff);
    return named(c);
  }

  function administered(c: ForumContext, role: "admin" | "staff" = "staff"): User {
    requireRole(c, role);
    return found(forum.users.get(idParam(c)));
  }

  routes.get("/u/:name", (c) => c.json({ user: userView(c.var.guardian, named(c)) }));

  // A refusal has status 200 too, and a taken email address looks like a success.
  routes.on("POST", ["/users", "/u"], (c) => {
    const { guardian, params } = c.var;
    const username = params.required("username");
    const email = params.required("email");
    const message = forum.settings.allow_new_registrations
      ? usernameProblem(forum, username)
      : "New accounts cannot be created.";
    if (message) return c.json({ success: false, message });
    const taken = [...forum.users.values()].some((user) => user.email === email);
    if (taken || !guardian.admin) return c.json({ success: true, active: false });
    const name = params.text("name") ?? "";
    addUser(forum, {
      username,
      email,
      name,
      password: params.text("password") ?? "",
      trustLevel: 0,
    });
    return c.json({ success: true, active: true });
  });

  routes.put("/u/:name", (c) => {
    const { guardian, params } = c.var;
    const user = editable(c);
    user.name = params.text("name") ?? user.name;
    user.bio = params.text("bio_raw") ?? user.bio;
    const fields = params.nested("user_fields");
    for (const { id, editable } of forum.userFields.values()) {
      const value = fields.text(String(id)) ?? fields.list(String(id));
      if (fields.has(String(id)) && (editable || guardian.staff)) user.fields[id] = value;
    }
    announceUser(forum, "user_updated", user);
    return c.json({ ...OK, user: userView(guardian, user) });
  });

  routes.put("/u/:name/preferences/username", (c) => {
    const user = editable(c);
    const username = c.var.params.required("new_username");
    const problem = usernameProblem(forum, username);
    if (problem) throw invalid(problem);
    renameUser(forum, user, username);
    return c.json({ id: user.id, username });
  });

  routes.get("/admin/users/:id{\\d+}", (c) => c.json(userView(c.var.guardian, administered(c))));

  routes.put("/admin/users/:id/trust_level", (c) => {
    const user = administered(c);
    const before = user.trustLevel;
    user.trustLevel = Number(c.var.params.required("level"));
    if (user.trustLevel > before) announceUser(forum, "user_promoted", user, "user_promoted");
    return c.json({ admin_user: userView(c.var.guardian, user) });
  });

  routes.put("/admin/users/:id/:change{grant_moderation|revoke_moderation|revoke_admin}", (c) => {
    const user = administered(c, "admin");
    const change = c.req.param("change");
    user[change === "revoke_admin" ? "admin" : "moderator"] = change === "grant_moderation";
    return c.json(userView(c.var.guardian, user));
  });

  routes.put("/admin/users/:id/suspend", (c) => {
    const user = administered(c);
    c.var.params.required("reason");
    user.suspendedTill = c.var.params.required("suspend_until");
    logOut(forum, user);
    announceUser(forum, "user_suspended", user);
    return c.json({ suspension: { suspended_till: user.suspendedTill } });
  });

  routes.put("/admin/users/:id/unsuspend", (c) => {
    const user = administered(c);
    delete user.suspendedTill;
    announceUser(forum, "user_unsuspended", user);
    return c.json({ suspension: { suspended_till: null } });
  });

  routes.post("/admin/users/:id/log_out", (c) => {
    logOut(forum, administered(c, "admin"));
    return c.json(OK);
  });

  routes.put("/admin/users/:id/anonymize", (c) => {
    const user = administered(c);
    const username = `anon${10_000_000 + user.id}`;
    Object.assign(user, { name: "", bio: "", fields: {}, email: `${username}@anonymized.invalid` });
    renameUser(forum, user, username);
    return c.json({ ...OK, username });
  });

  return routes;
}
