import { ensure, found, notFound } from "../errors";
import type { Forum } from "../forum";
import { anonymousCache } from "../http/anonymous-cache";
import { createRoutes, idParam, type ForumContext, type Routes } from "../http/context";
import type { Post, Topic } from "../records";
import { postView } from "../views/posts";
import { POSTS_PER_PAGE, topicView } from "../views/topics";

const POSTS_BEFORE = 5;
const POSTS_IN_PRINT = 1000;

function streamOf(c: ForumContext, topic: Topic): Post[] {
  return topic.posts.filter((post) => c.var.guardian.canListPost(post));
}

function pageNear(stream: Post[], number: number): Post[] {
  const next = stream.findIndex((post) => post.number >= number);
  const wanted = (next < 0 ? stream.length : next) - POSTS_BEFORE;
  const start = Math.max(0, Math.min(wanted, stream.length - POSTS_PER_PAGE));
  return stream.slice(start, start + POSTS_PER_PAGE);
}

function selectPosts(c: ForumContext, stream: Post[]): Post[] {
  const { params } = c.var;
  const ids = new Set(params.ids("post_ids"));
  if (ids.size > 0) return stream.filter(({ id }) => ids.has(id));
  const from = params.number("post_number");
  if (from === undefined) return stream.slice(0, POSTS_PER_PAGE);
  if (!params.has("asc")) return pageNear(stream, from);
  if (params.flag("asc")) return stream.filter((p) => p.number > from).slice(0, POSTS_PER_PAGE);
  return stream
    .filter((post) => post.number < from)
    .slice(-POSTS_PER_PAGE)
    .reverse();
}

export function topicReadingRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  routes.get("/t/:id{\\d+}/posts", (c) => {
    const { guardian, params } = c.var;
    const topic = found(forum.topics.get(idParam(c)));
    ensure(guardian.canSeeTopic(topic));
    const posts = selectPosts(c, streamOf(c, topic)).map((post) =>
      postView(guardian, post, params.has("include_raw")),
    );
    return c.json({ post_stream: { posts }, id: topic.id });
  });

  const paths = ["/t/:id{\\d+}/:number?", "/t/:slug/:id{\\d+}/:number?"];
  routes.on("GET", paths, anonymousCache(forum), (c) => {
    const { guardian, params } = c.var;
    const topic = forum.topics.get(idParam(c));
    if (!topic || !guardian.canSeeTopic(topic)) throw notFound();
    const stream = streamOf(c, topic);
    const size = params.flag("print") ? POSTS_IN_PRINT : POSTS_PER_PAGE;
    const start = ((params.number("page") ?? 1) - 1) * size;
    const number = c.req.param("number") === "last" ? Infinity : idParam(c, "number");
    const page = number ? pageNear(stream, number) : stream.slice(start, start + size);
    return c.json(topicView(guardian, topic, { stream, page, withRaw: params.has("include_raw") }));
  });

  return routes;
}
