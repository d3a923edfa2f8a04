import { ensure, found } from "../errors";
import type { Forum } from "../forum";
import { anonymousCache } from "../http/anonymous-cache";
import { createRoutes, signedIn, type ForumContext, type Routes } from "../http/context";
import type { Topic } from "../records";
import { topicListView } from "../views/topics";

const PAGE_SIZE = 30;

function newestFirst(a: Topic, b: Topic): number {
  return a.bumpedAt === b.bumpedAt ? b.id - a.id : a.bumpedAt < b.bumpedAt ? 1 : -1;
}

function respond(c: ForumContext, topics: Topic[]): Response {
  const { guardian, params } = c.var;
  const page = params.number("page") ?? 0;
  const size = Math.min(params.number("per_page") ?? PAGE_SIZE, 100);
  const end = (page + 1) * size;
  const moreUrl = topics.length >= end ? `${c.req.path}?page=${page + 1}` : undefined;
  return c.json(topicListView(guardian, topics.slice(end - size, end), moreUrl));
}

export function topicListRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  function latest(c: ForumContext, categoryId: number | undefined): Response {
    const { guardian, params } = c.var;
    const candidates = params.has("topic_ids")
      ? [...new Set(params.ids("topic_ids"))].flatMap((id) => forum.topics.get(id) ?? [])
      : [...forum.topics.values()];
    const topics = candidates.filter((topic) => {
      const category = forum.categoryOf(topic);
      if (!category || topic.deletedAt || !(topic.visible || guardian.leader)) return false;
      const below = category.parentId === categoryId && !params.flag("no_subcategories");
      if (categoryId && category.id !== categoryId && !below) return false;
      return guardian.canSeeTopic(topic);
    });
    topics.sort(newestFirst);
    if (categoryId) topics.sort((a, b) => Number(b.pinned) - Number(a.pinned));
    return respond(c, topics);
  }

  routes.get("/latest", anonymousCache(forum), (c) => latest(c, c.var.params.number("category")));

  routes.get("/c/*", anonymousCache(forum), (c) => {
    const id = Number(/\/(\d+)(\/l\/latest)?$/.exec(c.req.path)?.[1]);
    const category = forum.categories.get(id);
    found(category && c.var.guardian.canInCategory(category, "read") ? category : undefined);
    return latest(c, id);
  });

  for (const box of ["private-messages", "private-messages-sent"]) {
    routes.get(`/topics/${box}/:name`, (c) => {
      const owner = found(forum.userNamed(c.req.param("name")));
      ensure(signedIn(c) === owner || c.var.guardian.admin);
      // The inbox holds messages in which someone else has written; "sent", the owner.
      const sent = box.endsWith("sent");
      const topics = [...forum.topics.values()].filter(
        ({ allowedUserIds, deletedAt, posts }) =>
          allowedUserIds.has(owner.id) &&
          !deletedAt &&
          posts.some(({ user }) => (user === owner) === sent),
      );
      return respond(c, topics.sort(newestFirst));
    });
  }

  return routes;
}
