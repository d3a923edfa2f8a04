import { announceTopic } from "../actions/announce";
import { addEmptyTopic, addSmallAction } from "../actions/content";
import { deletePost, movePosts, recoverPost, setStatus, topicStatuses } from "../actions/revise";
import { validateTitle } from "../actions/validate";
import { slugOf } from "../cook";
import { ensure, found, invalid, invalidParameter } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, signedIn } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import type { Topic } from "../records";

const GENERAL = 4;

export function visibleTopic(c: ForumContext): Topic {
  const { guardian } = c.var;
  signedIn(c);
  const topic = found(guardian.forum.topics.get(idParam(c)));
  ensure(guardian.canSeeTopic(topic));
  return topic;
}

function moved(topic: Topic): { success: true; url: string } {
  return { success: true, url: `/t/${slugOf(topic.title)}/${topic.id}` };
}

export function topicChangeRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  routes.on("PUT", ["/t/:id{\\d+}", "/t/:slug/:id{\\d+}"], (c) => {
    const { guardian, params } = c.var;
    const topic = visibleTopic(c);
    ensure(guardian.canEditTopic(topic));
    const pm = topic.archetype === "private_message";
    const title = params.text("title")?.trim() ?? topic.title;
    if (title !== topic.title) validateTitle(guardian, title, pm);
    const categoryId = pm ? null : (params.number("category_id") ?? topic.categoryId);
    if (categoryId !== topic.categoryId) {
      const category = forum.categoryOf({ categoryId });
      ensure(category !== undefined && guardian.canInCategory(category, "create"));
    }
    const tags = params.has("tags") ? params.list("tags") : topic.tags;
    const before = JSON.stringify([topic.title, topic.categoryId, topic.tags]);
    Object.assign(topic, { title, categoryId, tags });
    if (before !== JSON.stringify([title, categoryId, tags])) {
      announceTopic(forum, "topic_edited", topic);
    }
    return c.json({ basic_topic: { id: topic.id, title, slug: slugOf(title) } });
  });

  routes.on("PUT", ["/t/:id{\\d+}/status", "/t/:slug/:id{\\d+}/status"], (c) => {
    const { guardian, params } = c.var;
    const topic = visibleTopic(c);
    ensure(guardian.leader);
    const status = topicStatuses.find((name) => name === params.required("status"));
    if (!status) throw invalidParameter("status");
    // As with whispers, a JSON boolean is not "true".
    setStatus(forum, topic, signedIn(c), status, params.values.enabled === "true");
    return c.json({ ...OK, topic_status_update: null });
  });

  routes.delete("/t/:id", (c) => {
    const topic = visibleTopic(c);
    const { staff } = c.var.guardian;
    ensure(staff || (topic.userId === signedIn(c).id && topic.posts.length === 1));
    deletePost(forum, found(topic.posts[0]), staff);
    return c.body(null);
  });

  routes.put("/t/:id/recover", (c) => {
    const topic = visibleTopic(c);
    ensure(c.var.guardian.staff);
    recoverPost(forum, found(topic.posts[0]));
    return c.body(null);
  });

  routes.put("/t/:id/convert-topic/:type", (c) => {
    const topic = visibleTopic(c);
    const user = signedIn(c);
    ensure(c.var.guardian.staff);
    const open = c.req.param("type") === "public";
    topic.archetype = open ? "regular" : "private_message";
    topic.categoryId = open ? (c.var.params.number("category_id") ?? GENERAL) : null;
    const participants = open ? [] : [user, ...topic.posts.map((post) => post.user)];
    topic.allowedUserIds = new Set(participants.map(({ id }) => id));
    topic.allowedGroupIds.clear();
    announceTopic(forum, "topic_edited", topic);
    addSmallAction(forum, topic, user, open ? "public_topic" : "private_topic");
    return c.json(moved(topic));
  });

  routes.post("/t/:id/:action{move-posts|merge-topic}", (c) => {
    const { guardian, params } = c.var;
    const source = visibleTopic(c);
    ensure(guardian.leader);
    const all = c.req.param("action") === "merge-topic";
    const posts = source.posts.filter(({ id }) => all || params.ids("post_ids").includes(id));
    if (!posts[0]) throw invalid("Choose the posts to move.");
    const pm = params.text("archetype") === "private_message";
    const destination = params.has("destination_topic_id")
      ? found(forum.topics.get(params.number("destination_topic_id") ?? 0))
      : addEmptyTopic(forum, {
          title: params.required("title"),
          user: posts[0].user,
          categoryId: pm ? null : (params.number("category_id") ?? 1),
        });
    movePosts(forum, posts, destination, signedIn(c));
    return c.json(moved(destination));
  });

  return routes;
}
