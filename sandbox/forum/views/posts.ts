import { cook, excerptOf, slugOf } from "../cook";
import type { Guardian } from "../guardian";
import { isStaff } from "../membership";
import { PostType, type Post } from "../records";
import { avatarOf, basicUserView, type View } from "./users";

const cookedPosts = new WeakMap<Post, { raw: string; cooked: string }>();

/** Posts are cooked when first read, so that loading a corpus takes no time. */
function cookedOf(post: Post): string {
  const known = cookedPosts.get(post);
  if (known?.raw === post.raw) return known.cooked;
  const cooked = cook(post.raw);
  cookedPosts.set(post, { raw: post.raw, cooked });
  return cooked;
}

export function postView(guardian: Guardian, post: Post, withRaw = true): View {
  const { topic, user } = post;
  const readable = !post.hidden || guardian.staff;
  const slug = slugOf(topic.title);
  const parent = post.replyToNumber && topic.posts.find((p) => p.number === post.replyToNumber);
  return {
    id: post.id,
    username: user.username,
    name: user.name,
    avatar_template: avatarOf(user),
    user_id: user.id,
    trust_level: user.trustLevel,
    admin: user.admin,
    moderator: user.moderator,
    staff: isStaff(user),
    raw: withRaw && (readable || user === guardian.user) ? post.raw : undefined,
    cooked: readable ? cookedOf(post) : "<p>This post is hidden.</p>",
    cooked_hidden: readable ? undefined : true,
    post_number: post.number,
    post_type: post.type,
    action_code: post.actionCode,
    reply_to_post_number: post.replyToNumber,
    reply_to_user: parent && !quotesParent(post) ? basicUserView(parent.user) : undefined,
    topic_id: topic.id,
    topic_slug: slug,
    post_url: `/t/${slug}/${topic.id}/${post.number}`,
    version: post.version,
    hidden: post.hidden,
    wiki: false,
    user_deleted: post.withdrawnRaw !== undefined,
    accepted_answer: topic.acceptedPostId === post.id,
    topic_accepted_answer: topic.acceptedPostId !== undefined,
    created_at: post.createdAt,
    updated_at: post.updatedAt,
    deleted_at: post.deletedAt,
  };
}

function quotesParent(post: Post): boolean {
  return new RegExp(`\\[quote="[^"]*post:${post.replyToNumber}\\b`).test(post.raw);
}

export function listedPostView(guardian: Guardian, post: Post): View {
  const view = postView(guardian, post);
  view.topic_title = post.topic.title;
  view.category_id = post.topic.categoryId;
  view.excerpt = excerptOf(String(view.cooked));
  return view;
}

export function webhookPostView(guardian: Guardian, post: Post): View {
  const { topic } = post;
  const posts = topic.posts.filter((p) => !p.deletedAt && p.withdrawnRaw === undefined);
  return {
    ...postView(guardian, post),
    topic_title: topic.title,
    topic_archetype: topic.archetype,
    topic_posts_count: posts.length,
    topic_filtered_posts_count: posts.filter(({ type }) => type === PostType.regular).length,
    category_id: topic.categoryId,
    category_slug: guardian.forum.categoryOf(topic)?.slug,
  };
}
