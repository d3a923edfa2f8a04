import type { Forum } from "../forum";
import type { Guardian } from "../guardian";
import { createRoutes, signedIn, type Routes } from "../http/context";
import { basicUserView } from "../views/users";

const PRESENT_MS = 60_000;
const CHANNEL = /^\/(discourse-presence\/reply|discourse-presence\/whisper|chat-reply)\/(\d+)/;

function canEnter(guardian: Guardian, name: string): boolean {
  const { forum, user } = guardian;
  const [, kind, id] = CHANNEL.exec(name) ?? [];
  if (kind === "chat-reply") {
    const channel = forum.channels.get(Number(id));
    return channel !== undefined && guardian.canInChannel(channel, "read");
  }
  const topic = forum.topics.get(Number(id));
  if (!user || !topic || !forum.settings.presence_enabled) return false;
  return kind?.endsWith("whisper") ? guardian.staff : guardian.canSeeTopic(topic);
}

export function presenceRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  routes.post("/presence/update", (c) => {
    const { guardian, params } = c.var;
    const userId = signedIn(c).id;
    const client = `${userId} ${params.required("client_id")}`;
    forum.limiter.enforce(`presence ${userId}`, { max: 20, seconds: 10 });
    const entered = params.list("present_channels").map((name) => {
      if (!canEnter(guardian, name)) return [name, false];
      if (!forum.presence.has(name)) forum.presence.set(name, new Map());
      forum.presence.get(name)?.set(client, { userId, until: forum.now() + PRESENT_MS });
      return [name, true];
    });
    for (const name of params.list("leave_channels")) forum.presence.get(name)?.delete(client);
    return c.json(Object.fromEntries(entered));
  });

  routes.get("/presence/get", (c) => {
    const states = c.var.params.list("channels").map((name) => {
      if (!canEnter(c.var.guardian, name)) return [name, null];
      const clients = [...(forum.presence.get(name)?.values() ?? [])];
      const ids = new Set(clients.filter(({ until }) => until > forum.now()).map((p) => p.userId));
      return [name, { count: ids.size, users: forum.usersWithIds(ids).map(basicUserView) }];
    });
    return c.json(Object.fromEntries(states));
  });

  return routes;
}
