import { slugOf } from "../cook";
import { ensure, found } from "../errors";
import type { Forum } from "../forum";
import { Guardian } from "../guardian";
import { createRoutes, signedIn, type Routes } from "../http/context";
import type { Notification, UserBadge } from "../records";
import type { View } from "../views/users";

function notificationView({ id, userId, type, post }: Notification): View {
  return {
    id,
    user_id: userId,
    notification_type: type,
    read: false,
    created_at: post.updatedAt,
    post_number: post.number,
    topic_id: post.topic.id,
    slug: slugOf(post.topic.title),
    data: {
      topic_title: post.topic.title,
      original_post_id: post.id,
      original_post_type: post.type,
      original_username: post.user.username,
      display_username: post.user.username,
    },
  };
}

function userBadgeView({ id, badgeId, grantedAt }: UserBadge): View {
  return { id, badge_id: badgeId, granted_at: grantedAt };
}

/** Notifications and badges. */
export function activityRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  routes.get("/notifications", (c) => {
    const { params } = c.var;
    const name = params.text("username");
    const user = name ? found(forum.userNamed(name)) : signedIn(c);
    ensure(user === signedIn(c) || c.var.guardian.admin);
    const guardian = new Guardian(forum, user);
    const all = forum.notifications
      .filter(({ userId, post }) => userId === user.id && !post.deletedAt)
      .filter(({ post }) => !post.topic.deletedAt && guardian.canSeeTopic(post.topic))
      .reverse();
    const offset = params.number("offset") ?? 0;
    const page = all.slice(offset, offset + Math.min(params.number("limit") ?? 60, 60));
    return c.json({
      notifications: page.map(notificationView),
      total_rows_notifications: all.length,
    });
  });

  routes.get("/badges", (c) => c.json({ badges: [...forum.badges.values()] }));

  routes.post("/user_badges", (c) => {
    const { guardian, params } = c.var;
    ensure(guardian.staff);
    const user = found(forum.userNamed(params.required("username")));
    const badge = found(
      [...forum.badges.values()].find(
        ({ id, name }) => id === params.number("badge_id") || name === params.text("badge_name"),
      ),
    );
    let grant = forum.userBadges.find((b) => b.badgeId === badge.id && b.userId === user.id);
    if (!grant) {
      const id = forum.nextId("user badge");
      grant = { id, badgeId: badge.id, userId: user.id, grantedAt: forum.timestamp() };
      forum.userBadges.push(grant);
    }
    return c.json({ badges: [badge], user_badge: userBadgeView(grant) });
  });

  routes.get("/user-badges/:name", (c) => {
    const user = found(forum.userNamed(c.req.param("name")));
    const grants = forum.userBadges.filter(({ userId }) => userId === user.id);
    return c.json({
      badges: grants.map(({ badgeId }) => forum.badges.get(badgeId)),
      user_badges: grants.map(userBadgeView),
    });
  });

  return routes;
}
