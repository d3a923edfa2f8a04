// The shapes of the Discourse objects that the theme reads.
import type { Router } from "../addon/admin/guard-unsaved";
import type { ForumPost, ForumTopic } from "../addon/awaits-answer";

/** A classic Ember object, whose plain properties are tracked only when read through `get`. */
interface Classic<Properties> {
  get<Name extends keyof Properties>(name: Name): Properties[Name];
}

export interface Post extends ForumPost, Classic<{ id: number }> {
  topic_id: number;
}

export interface Topic extends ForumTopic {
  id: number;
  postStream: Classic<{ "posts.[]": Post[] }> & {
    loadedAllPosts: boolean;
    triggerNewPostsInStream(postIds: number[]): Promise<void>;
  };
}

/** A post that the composer has just saved. */
export interface SentPost extends Post {
  raw: string;
  /** Of a new PM: users, groups and e-mail addresses, joined by commas. */
  target_recipients?: string | null;
  topic?: ForumTopic & { details: { allowed_groups?: unknown[] } };
}

export interface PresenceChannel extends Classic<{ users?: { username: string }[] | null }> {
  subscribe(): Promise<void>;
  unsubscribe(): Promise<void>;
}

export interface Services {
  "service:router": Router & { currentURL: string | null; currentRouteName: string | null };
  "service:site-settings": { presence_enabled?: boolean };
  "service:session": unknown;
  "service:presence": { getChannel(name: string): PresenceChannel };
  /** Absent on a forum without the chat plugin. */
  "service:chat-state-manager": { isDrawerActive: boolean } | undefined;
  "controller:topic": Classic<{ model?: Topic | null }>;
}

interface PostMenu {
  value: { add(key: string, button: unknown, position: { before?: string[] }): void };
  context: { post: Post; firstButtonKey?: string };
}

export interface PluginApi {
  container: {
    lookup<Name extends keyof Services>(name: Name): Services[Name];
    registry: { register(name: string, value: unknown, options: { instantiate: false }): void };
  };
  getCurrentUser(): { id: number } | null | undefined;
  onAppEvent(name: "topic:created" | "post:created", listener: (post: SentPost) => void): void;
  renderInOutlet(outlet: string, component: unknown): void;
  registerValueTransformer(name: "post-menu-buttons", transform: (menu: PostMenu) => void): void;
}
