import { addGroup, setMembership, usernameProblem } from "../actions/accounts";
import { ensure, found, invalid, invalidParameter } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, requireRole, signedIn } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import type { Params } from "../http/params";
import { AutomaticGroup, isMember } from "../membership";
import type { Group, User } from "../records";
import { basicUserView, groupView } from "../views/users";

function readGroup(fields: Params, current?: Group): Partial<Group> {
  return {
    fullName: fields.text("full_name") ?? current?.fullName ?? "",
    visibilityLevel: fields.number("visibility_level") ?? current?.visibilityLevel ?? 0,
    messageableLevel: fields.number("messageable_level") ?? current?.messageableLevel ?? 0,
  };
}

export function groupRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  function named(c: ForumContext): Group {
    const group = forum.groupNamed(c.req.param("name") ?? "");
    return found(group && c.var.guardian.canSeeGroup(group) ? group : undefined);
  }

  function managed(c: ForumContext): Group {
    ensure(signedIn(c).admin);
    return found(forum.groups.get(idParam(c)));
  }

  function usersIn(params: Params): User[] {
    const names = [...params.list("usernames"), ...params.list("username")];
    const ids = [...params.ids("user_ids"), ...params.ids("user_id")];
    return [...names.flatMap((name) => forum.userNamed(name) ?? []), ...forum.usersWithIds(ids)];
  }

  routes.get("/groups", (c) => {
    const { guardian, params } = c.var;
    const groups = [...forum.groups.values()].filter(
      (group) =>
        group.id !== AutomaticGroup.everyone &&
        guardian.canSeeGroup(group) &&
        (guardian.staff || !group.automatic),
    );
    const start = (params.number("page") ?? 0) * 36;
    const page = groups.slice(start, start + 36);
    return c.json({ groups: page.map(groupView), total_rows_groups: groups.length });
  });

  routes.get("/groups/:name", (c) => c.json({ group: groupView(named(c)) }));

  routes.get("/groups/:name/members", (c) => {
    const group = named(c);
    const members = [...forum.users.values()].filter((u) => u.id > 0 && isMember(u, group));
    return c.json({ members: members.map(basicUserView), meta: { total: members.length } });
  });

  routes.post("/admin/groups", (c) => {
    requireRole(c, "admin");
    const fields = c.var.params.nested("group");
    const name = fields.required("name");
    const problem = usernameProblem(forum, name);
    if (problem) throw invalid(problem);
    const group = addGroup(forum, { ...readGroup(fields), name });
    for (const user of usersIn(fields)) group.userIds.add(user.id);
    return c.json({ basic_group: groupView(group) });
  });

  routes.put("/groups/:id", (c) => {
    const group = managed(c);
    const fields = c.var.params.nested("group");
    Object.assign(group, readGroup(fields, group), { name: fields.text("name") ?? group.name });
    forum.sender.emit("group", "group_updated", () => groupView(group));
    return c.json(OK);
  });

  routes.delete("/admin/groups/:id", (c) => {
    const group = managed(c);
    if (group.automatic) throw invalid("An automatic group cannot be deleted.");
    forum.groups.delete(group.id);
    forum.sender.emit("group", "group_destroyed", () => groupView(group));
    return c.json(OK);
  });

  routes.on(["PUT", "DELETE"], "/groups/:id/members", (c) => {
    const group = managed(c);
    ensure(!group.automatic);
    const adding = c.req.method === "PUT";
    const users = usersIn(c.var.params);
    if (users.length === 0) throw invalidParameter("usernames");
    const changed = users.filter((user) => isMember(user, group) !== adding);
    if (adding && changed.length === 0) throw invalid("They are in that group already.");
    for (const user of changed) setMembership(forum, group, user, adding);
    return c.json({ ...OK, usernames: changed.map(({ username }) => username) });
  });

  return routes;
}
