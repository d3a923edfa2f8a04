import { addSmallAction } from "../actions/content";
import { notify } from "../actions/notify";
import { ensure, ForumError, found } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, OK, signedIn, type ForumContext, type Routes } from "../http/context";
import { NotificationType, type Topic } from "../records";
import { basicUserView, groupView } from "../views/users";
import { visibleTopic } from "./topic-changes";

function privateMessage(c: ForumContext): Topic {
  const topic = visibleTopic(c);
  ensure(topic.archetype === "private_message");
  return topic;
}

/** A small-action post is all that tells of these changes. */
export function participantRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  routes.post("/t/:id/invite", (c) => {
    const topic = privateMessage(c);
    const user = forum.userNamed(c.var.params.required("user"));
    if (!user || topic.allowedUserIds.has(user.id)) throw new ForumError(422, { failed: "FAILED" });
    topic.allowedUserIds.add(user.id);
    addSmallAction(forum, topic, signedIn(c), "invited_user");
    notify(forum, user, NotificationType.invited, found(topic.posts[0]));
    return c.json({ user: basicUserView(user) });
  });

  routes.post("/t/:id/invite-group", (c) => {
    const topic = privateMessage(c);
    const group = found(forum.groupNamed(c.var.params.required("group")));
    ensure(c.var.guardian.canMessageGroup(group));
    topic.allowedGroupIds.add(group.id);
    addSmallAction(forum, topic, signedIn(c), "invited_group");
    return c.json({ group: groupView(group) });
  });

  routes.put("/t/:id/remove-allowed-user", (c) => {
    const topic = privateMessage(c);
    const user = found(forum.userNamed(c.var.params.required("username")));
    const actor = signedIn(c);
    const owner = topic.userId === actor.id && actor.trustLevel >= 2;
    ensure(c.var.guardian.staff || owner || actor === user);
    if (!topic.allowedUserIds.delete(user.id)) throw new ForumError(422, { failed: "FAILED" });
    addSmallAction(forum, topic, actor, actor === user ? "user_left" : "removed_user");
    return c.json(OK);
  });

  routes.put("/t/:id/remove-allowed-group", (c) => {
    const topic = privateMessage(c);
    const group = found(forum.groupNamed(c.var.params.required("name")));
    ensure(c.var.guardian.staff);
    if (!topic.allowedGroupIds.delete(group.id)) throw new ForumError(422, { failed: "FAILED" });
    addSmallAction(forum, topic, signedIn(c), "removed_group");
    return c.json(OK);
  });

  return routes;
}
