import { slugOf } from "../cook";
import { ensure, found } from "../errors";
import type { Forum } from "../forum";
import { Guardian } from "../guardian";
import { createRoutes, signedIn, type Routes } from "../http/context";
import type { Message, Notification, Post, UserBadge } from "../records";
import type { View } from "../views/users";

function subjectView(subject: Post | Message): View {
  const { username } = subject.user;
  if ("channel" in subject) {
    const { id, channel, thread } = subject;
    const place = { chat_message_id: id, chat_channel_id: channel.id, chat_thread_id: thread?.id };
    return {
      topic_id: null,
      post_number: null,
      data: { ...place, mentioned_by_username: username },
    };
  }
  return {
    topic_id: subject.topic.id,
    post_number: subject.number,
    slug: slugOf(subject.topic.title),
    data: {
      topic_title: subject.topic.title,
      original_post_id: subject.id,
      original_post_type: subject.type,
      original_username: username,
      display_username: username,
    },
  };
}

function notificationView({ id, user, type, subject, createdAt }: Notification): View {
  const view = {
    id,
    user_id: user.id,
    notification_type: type,
    read: false,
    created_at: createdAt,
  };
  return { ...view, ...subjectView(subject) };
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
      .filter((it) => it.user === user && !it.subject.deletedAt)
      .filter(({ subject }) => "channel" in subject || guardian.canSeeTopic(subject.topic))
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
