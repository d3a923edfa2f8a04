import { escapeHtml, slugOf } from "../cook";
import type { Guardian } from "../guardian";
import { PostType, type Post, type Topic } from "../records";
import { postView } from "./posts";
import { basicUserView, groupView, type View } from "./users";

export const POSTS_PER_PAGE = 20;

function publicPosts(topic: Topic): Post[] {
  return topic.posts.filter((post) => !post.deletedAt && post.type !== PostType.whisper);
}

function basicTopicView(guardian: Guardian, topic: Topic): View {
  const posts = publicPosts(topic);
  return {
    id: topic.id,
    title: topic.title,
    fancy_title: escapeHtml(topic.title),
    slug: slugOf(topic.title),
    archetype: topic.archetype,
    category_id: topic.categoryId,
    tags: topic.tags,
    visible: topic.visible,
    closed: topic.closed,
    archived: topic.archived,
    pinned: topic.pinned,
    posts_count: posts.length,
    highest_post_number: guardian.canWhisper() ? topic.highestPostNumber : posts.at(-1)?.number,
    created_at: topic.createdAt,
    last_posted_at: posts.at(-1)?.createdAt,
  };
}

export function topicListView(guardian: Guardian, topics: Topic[], moreUrl?: string): View {
  const postersOf = (topic: Topic): number[] =>
    [...new Set(publicPosts(topic).map(({ user }) => user.id))].slice(0, 5);
  return {
    users: guardian.forum.usersWithIds(new Set(topics.flatMap(postersOf))).map(basicUserView),
    topic_list: {
      per_page: 30,
      more_topics_url: moreUrl,
      topics: topics.map((topic) => ({
        ...basicTopicView(guardian, topic),
        bumped_at: topic.bumpedAt,
        last_poster_username: publicPosts(topic).at(-1)?.user.username,
        has_accepted_answer: topic.acceptedPostId !== undefined,
        posters: postersOf(topic).map((id) => ({ user_id: id })),
      })),
    },
  };
}

export function webhookTopicView(guardian: Guardian, topic: Topic): View {
  const author = guardian.forum.users.get(topic.userId);
  const accepted = topic.posts.find(({ id }) => id === topic.acceptedPostId);
  return {
    ...basicTopicView(guardian, topic),
    user_id: topic.userId,
    deleted_at: topic.deletedAt,
    created_by: author && basicUserView(author),
    accepted_answer: accepted && { post_number: accepted.number, username: accepted.user.username },
  };
}

export function topicView(
  guardian: Guardian,
  topic: Topic,
  posts: { stream: Post[]; page: Post[]; withRaw: boolean },
): View {
  const { forum } = guardian;
  const { created_by, ...fields } = webhookTopicView(guardian, topic);
  const groups = [...topic.allowedGroupIds].flatMap((id) => forum.groups.get(id) ?? []);
  const authors = new Set(posts.stream.map(({ user }) => user));
  return {
    ...fields,
    chunk_size: POSTS_PER_PAGE,
    post_stream: {
      posts: posts.page.map((post) => postView(guardian, post, posts.withRaw)),
      stream: posts.stream.map(({ id }) => id),
    },
    details: {
      created_by,
      can_create_post: guardian.canReply(topic) || undefined,
      participants: [...authors].slice(0, 24).map((user) => ({
        ...basicUserView(user),
        post_count: posts.stream.filter((post) => post.user === user).length,
      })),
      ...(topic.archetype === "private_message" && {
        allowed_users: forum.usersWithIds(topic.allowedUserIds).map(basicUserView),
        allowed_groups: groups.map(groupView),
      }),
    },
  };
}
