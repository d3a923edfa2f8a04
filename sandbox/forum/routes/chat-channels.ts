import { addChannel } from "../actions/chat";
import { ensure, found, invalid, notFound } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, signedIn, type ForumContext, type Routes } from "../http/context";
import type { Channel } from "../records";
import { idsIn } from "../site-settings";
import { channelView, unreadThreads } from "../views/chat";
import { basicUserView } from "../views/users";

export function channelOf(c: ForumContext, action: "read" | "reply" = "read"): Channel {
  const { guardian } = c.var;
  const channel = found(guardian.forum.channels.get(idParam(c)));
  ensure(guardian.canInChannel(channel, action));
  return channel;
}

export function chatChannelRoutes(forum: Forum): Routes {
  const routes = createRoutes().basePath("/chat");

  routes.use((c, next) => {
    if (!forum.settings.chat_enabled) throw notFound();
    signedIn(c);
    ensure(c.var.guardian.canChat());
    return next();
  });

  const joinable = (c: ForumContext): Channel[] =>
    [...forum.channels.values()].filter((channel) => c.var.guardian.canInChannel(channel, "reply"));

  routes.get("/api/channels", (c) => {
    const channels = joinable(c).filter(({ categoryId }) => categoryId !== null);
    return c.json({ channels: channels.map((channel) => channelView(c.var.guardian, channel)) });
  });

  routes.get("/api/me/channels", (c) => {
    const user = signedIn(c);
    const channels = joinable(c).filter(({ memberIds }) => memberIds.has(user.id));
    const views = channels.map((channel) => channelView(c.var.guardian, channel));
    const unread = channels.map((channel) => [channel.id, unreadThreads(channel, user)] as const);
    return c.json({
      unread_thread_overview: Object.fromEntries(
        unread.filter(([, threads]) => Object.keys(threads).length > 0),
      ),
      public_channels: views.filter((view) => view.chatable_type === "Category"),
      direct_message_channels: views.filter((view) => view.chatable_type === "DirectMessage"),
    });
  });

  routes.post("/api/channels", (c) => {
    const { guardian, params } = c.var;
    ensure(guardian.staff);
    const fields = params.nested("channel");
    const category = found(forum.categories.get(fields.number("chatable_id") ?? 0));
    const channel = addChannel(forum, {
      name: fields.text("name") ?? category.name,
      categoryId: category.id,
      threading: fields.flag("threading_enabled") ?? false,
      memberIds: new Set([signedIn(c).id]),
    });
    return c.json({ channel: channelView(guardian, channel) });
  });

  routes.get("/api/channels/:id", (c) =>
    c.json({ channel: channelView(c.var.guardian, channelOf(c)) }),
  );

  routes.put("/api/channels/:id", (c) => {
    const channel = channelOf(c);
    ensure(c.var.guardian.staff || channel.categoryId === null);
    const fields = c.var.params.nested("channel");
    channel.name = fields.text("name") ?? channel.name;
    channel.threading = fields.flag("threading_enabled") ?? channel.threading;
    return c.json({ channel: channelView(c.var.guardian, channel) });
  });

  routes.get("/api/channels/:id/memberships", (c) => {
    const { params } = c.var;
    const members = forum.usersWithIds(channelOf(c).memberIds);
    const offset = params.number("offset") ?? 0;
    const page = members.slice(offset, offset + Math.min(params.number("limit") ?? 50, 50));
    return c.json({
      memberships: page.map((user) => ({ following: true, user: basicUserView(user) })),
      meta: { total_rows: members.length },
    });
  });

  routes.post("/api/channels/:id/memberships", (c) => {
    const channel = channelOf(c);
    if (!channel.group) throw invalid("People can be added to group chats only.");
    for (const name of c.var.params.list("usernames")) {
      channel.memberIds.add(found(forum.userNamed(name)).id);
    }
    return c.json({ success: "OK" });
  });

  routes.on(["POST", "DELETE"], "/api/channels/:id/memberships/me", (c) => {
    const channel = channelOf(c, "reply");
    const following = c.req.method === "POST";
    if (following) channel.memberIds.add(signedIn(c).id);
    else if (channel.categoryId !== null || channel.group) channel.memberIds.delete(signedIn(c).id);
    return c.json({ membership: { following, chat_channel_id: channel.id } });
  });

  routes.post("/api/direct-message-channels", (c) => {
    const { guardian, params } = c.var;
    ensure(guardian.staff || guardian.inAny(idsIn(forum.settings.direct_message_enabled_groups)));
    const targets = params.list("target_usernames").flatMap((name) => forum.userNamed(name) ?? []);
    const memberIds = new Set([signedIn(c), ...targets].map(({ id }) => id));
    const name = params.text("name") ?? "";
    const group = memberIds.size > 2 || name !== "";
    const existing = [...forum.channels.values()].find(
      (channel) =>
        channel.categoryId === null &&
        !group &&
        !channel.group &&
        channel.memberIds.size === memberIds.size &&
        [...memberIds].every((id) => channel.memberIds.has(id)),
    );
    const channel = existing ?? addChannel(forum, { name, memberIds, group });
    return c.json({ channel: channelView(guardian, channel) });
  });

  return routes;
}
