import type { Audience } from "../access/audience";
import type { Group } from "../access/groups";
import type { ForumPost } from "../discourse/topics";

export interface PostOrigin {
  kind: "post";
  postId: number;
  topicId: number;
  categoryId: number;
}

/** Where a text came from. It is kept with whatever is derived from it, for the audience rule. */
export type Origin = PostOrigin | { kind: "document"; documentId: number; groups: Group[] };

export interface Passage {
  origin: Origin;
  /** Of the topic or document. */
  title: string;
  url: string;
  username?: string;
  /** The part that matched, without quotes of other posts. */
  text: string;
  accepted: boolean;
}

export interface Search {
  text: string;
  /** The member's earlier questions, oldest first, for follow-ups such as "and on Windows?". */
  context?: string[];
  audience: Audience;
  excludeTopicIds?: number[];
  /** How many topics and documents to return. */
  limit: number;
  signal?: AbortSignal;
}

/** What answering needs from the index. */
export interface Library {
  /** Best topic first, each topic's passages together. Empty when nothing fits the question. */
  search(search: Search): Promise<Passage[]>;
  /**
   * Brings the index into line with what the forum has just said about some posts of a topic.
   * Those that `found` lacks are gone. Returns the ids of the indexed posts that changed or went.
   */
  reconcilePosts(topicId: number, postIds: number[], found: ForumPost[]): Promise<number[]>;
  /** Has a topic read again soon, as it failed a check or a webhook named it. */
  revisitTopic(topicId: number): void;
}
