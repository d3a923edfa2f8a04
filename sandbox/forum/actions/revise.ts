import type { Forum } from "../forum";
import { PostType, type Post, type Topic, type User } from "../records";
import { announcePost, announceTopic } from "./announce";
import { addPost, addSmallAction } from "./content";
import { notifyAbout } from "./notify";

const WITHDRAWN = "(post withdrawn by its author)";

export function editPost(forum: Forum, post: Post, editor: User, raw: string): void {
  if (raw === post.raw) return;
  const age = (forum.now() - Date.parse(post.updatedAt)) / 1000;
  if (editor !== post.user || age > forum.settings.editing_grace_period) post.version++;
  post.raw = raw;
  post.updatedAt = forum.timestamp();
  announcePost(forum, "post_edited", post);
  notifyAbout(forum, post);
}

/** Staff delete a post. Its author only replaces the text, and the post stays listed. */
export function deletePost(forum: Forum, post: Post, byStaff: boolean): void {
  if (byStaff) {
    post.deletedAt = forum.timestamp();
    if (post.number === 1) post.topic.deletedAt = post.deletedAt;
  } else {
    const { raw } = post;
    editPost(forum, post, post.user, WITHDRAWN);
    post.withdrawnRaw ??= raw;
  }
  announcePost(forum, "post_destroyed", post);
  if (post.number === 1) announceTopic(forum, "topic_destroyed", post.topic);
}

export function recoverPost(forum: Forum, post: Post): void {
  const raw = post.withdrawnRaw ?? post.raw;
  post.deletedAt = null;
  delete post.withdrawnRaw;
  editPost(forum, post, post.user, raw);
  if (post.number === 1) post.topic.deletedAt = null;
  announcePost(forum, "post_recovered", post);
  if (post.number === 1) announceTopic(forum, "topic_recovered", post.topic);
}

/** No webhook tells of this, unless the topic's listing changes with it. */
export function setHidden(forum: Forum, post: Post, hidden: boolean): void {
  post.hidden = hidden;
  const system = forum.users.get(-1);
  if (post.number === 1 && system) setStatus(forum, post.topic, system, "visible", !hidden);
}

export const topicStatuses = ["visible", "closed", "archived", "pinned"] as const;

export function setStatus(
  forum: Forum,
  topic: Topic,
  user: User,
  status: (typeof topicStatuses)[number],
  enabled: boolean,
): void {
  if (topic[status] === enabled) return;
  topic[status] = enabled;
  addSmallAction(forum, topic, user, `${status}.${enabled ? "enabled" : "disabled"}`);
  announceTopic(forum, `topic_${status}_status_updated`, topic);
}

/** No webhook tells of the moved posts. A first post stays, and a copy of it is announced. */
export function movePosts(forum: Forum, posts: Post[], destination: Topic, mover: User): void {
  const source = posts[0]?.topic;
  if (!source) return;
  for (const post of posts) {
    if (post.number === 1) {
      const { user, raw, createdAt } = post;
      addPost(forum, { topic: destination, user, raw, createdAt });
      continue;
    }
    source.posts.splice(source.posts.indexOf(post), 1);
    post.topic = destination;
    post.number = ++destination.highestPostNumber;
    post.replyToNumber = null;
    destination.posts.push(post);
  }
  addPost(forum, {
    topic: source,
    user: mover,
    raw: `Posts were moved to [another topic](/t/${destination.id}).`,
    type: source.archetype === "regular" ? PostType.smallAction : PostType.whisper,
    actionCode: "split_topic",
  });
}
