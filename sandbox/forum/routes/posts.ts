import { LRUCache } from "lru-cache";
import { announcePost, announceTopic } from "../actions/announce";
import { compose, type Draft } from "../actions/compose";
import { deletePost, editPost, recoverPost, setHidden } from "../actions/revise";
import { validateRaw, validateTitle } from "../actions/validate";
import { ensure, ForumError, found, notFound } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, signedIn } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import { PostType, type Post } from "../records";
import { listedPostView, postView } from "../views/posts";
import type { View } from "../views/users";

const PAGE_SIZE = 50;
const REMEMBERED_MS = 120_000;

interface Outcome {
  status: 200 | 422;
  body: View;
}

function outcomeOf(draft: Draft): Outcome {
  try {
    return { status: 200, body: postView(draft.guardian, compose(draft)) };
  } catch (error) {
    if (!(error instanceof ForumError) || error.status !== 422) throw error;
    return { status: 422, body: { action: "create_post", ...error.body } };
  }
}

export function postRoutes(forum: Forum): Routes {
  const routes = createRoutes();
  const remembered = new LRUCache<string, Outcome & { until: number }>({ max: 1000 });

  function list(c: ForumContext, listed: (post: Post) => boolean): View[] {
    const before = c.var.params.number("before") ?? 0;
    const page: View[] = [];
    let id = Math.min(before > 0 ? before - 1 : Infinity, forum.lastId("post"));
    for (; id > 0 && page.length < PAGE_SIZE; id--) {
      const post = forum.posts.get(id);
      if (!post || post.deletedAt || post.topic.deletedAt || !listed(post)) continue;
      if (c.var.guardian.canSeeTopic(post.topic)) page.push(listedPostView(c.var.guardian, post));
    }
    return page;
  }

  function visible(c: ForumContext, post: Post | undefined): Post {
    const { guardian } = c.var;
    if (!post) throw notFound();
    const deleted = post.deletedAt ?? post.topic.deletedAt;
    if (deleted && !guardian.staff) throw notFound();
    ensure(guardian.canSeePost(post));
    return post;
  }

  const postOf = (c: ForumContext): Post =>
    visible(c, forum.posts.get(idParam(c) || (c.var.params.number("id") ?? 0)));

  routes.get("/posts", (c) => {
    const listed = ({ topic, type, hidden }: Post): boolean =>
      topic.archetype === "regular" && topic.visible && type === PostType.regular && !hidden;
    return c.json({ latest_posts: list(c, listed) });
  });

  routes.get("/private-posts", (c) => {
    found(c.var.guardian.user);
    return c.json({ private_posts: list(c, ({ topic }) => topic.archetype !== "regular") });
  });

  routes.post("/posts", (c) => {
    const { guardian, params, call } = c.var;
    const user = signedIn(c);
    const validate = !((call.keyed || guardian.staff) && params.flag("skip_validations"));
    // An identical API request gets the first one's result, even if that was a refusal.
    const signature = JSON.stringify([user.id, Object.entries(params.values).sort()]);
    const earlier = call.keyed ? remembered.get(signature) : undefined;
    if (earlier && earlier.until > forum.now()) return c.json(earlier.body, earlier.status);
    const outcome = outcomeOf({ guardian, user, params, validate });
    if (call.keyed) remembered.set(signature, { ...outcome, until: forum.now() + REMEMBERED_MS });
    return c.json(outcome.body, outcome.status);
  });

  routes.get("/posts/:id", (c) => c.json(postView(c.var.guardian, postOf(c))));

  routes.get("/posts/by_number/:topic/:number", (c) => {
    const posts = forum.topics.get(idParam(c, "topic"))?.posts;
    const post = posts?.find(({ number }) => number === idParam(c, "number"));
    return c.json(postView(c.var.guardian, visible(c, post)));
  });

  routes.put("/posts/:id", (c) => {
    const { guardian, params } = c.var;
    const user = signedIn(c);
    const post = postOf(c);
    ensure(guardian.leader || post.user === user);
    const fields = params.nested("post");
    if ((fields.text("original_text") ?? post.raw) !== post.raw) {
      throw new ForumError(409, { errors: ["Someone else has edited that post."] });
    }
    const raw = fields.required("raw").trimEnd();
    validateRaw(guardian, raw, post.topic.archetype === "private_message");
    const title = post.number === 1 ? params.text("title") : undefined;
    if (title && title !== post.topic.title) {
      // The topic's event then stands in for the post's.
      validateTitle(guardian, title, post.topic.archetype === "private_message");
      Object.assign(post, { raw, version: post.version + 1 }).topic.title = title;
      announceTopic(forum, "topic_edited", post.topic);
    } else editPost(forum, post, user, raw);
    return c.json({ post: postView(guardian, post) });
  });

  routes.delete("/posts/:id", (c) => {
    const post = postOf(c);
    ensure(post.number > 1 && (c.var.guardian.staff || post.user === signedIn(c)));
    deletePost(forum, post, c.var.guardian.staff);
    return c.body(null);
  });

  routes.put("/posts/:id/recover", (c) => {
    const post = postOf(c);
    ensure(c.var.guardian.staff || post.user === signedIn(c));
    recoverPost(forum, post);
    return c.json(postView(c.var.guardian, post));
  });

  routes.post("/post_actions", (c) => {
    signedIn(c);
    const post = postOf(c);
    if (c.var.guardian.staff && c.var.params.flag("take_action")) setHidden(forum, post, true);
    return c.json(postView(c.var.guardian, post, false));
  });

  routes.put("/posts/:id/unhide", (c) => {
    ensure(c.var.guardian.staff);
    setHidden(forum, postOf(c), false);
    return c.body(null);
  });

  routes.post("/solution/:action{accept|unaccept}", (c) => {
    const post = postOf(c);
    const { guardian } = c.var;
    ensure(
      forum.settings.solved_enabled && (guardian.leader || post.topic.userId === signedIn(c).id),
    );
    const accept = c.req.param("action") === "accept";
    post.topic.acceptedPostId = accept ? post.id : undefined;
    announcePost(forum, accept ? "accepted_solution" : "unaccepted_solution", post, "solved");
    return c.json(accept ? { post_number: post.number, username: post.user.username } : OK);
  });

  return routes;
}
