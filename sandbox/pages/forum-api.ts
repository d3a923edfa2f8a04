import { t } from "./texts";

export interface User {
  id: number;
  username: string;
  avatar_template: string;
}

export interface Category {
  id: number;
  name: string;
  slug: string;
  color: string;
  read_restricted: boolean;
}

export interface ListedTopic {
  id: number;
  title: string;
  slug: string;
  category_id: number | null;
  posts_count: number;
  bumped_at: string;
  posters: { user_id: number }[];
}

export interface TopicList {
  users: User[];
  topic_list: { topics: ListedTopic[]; more_topics_url?: string };
}

export interface Post extends Omit<User, "id"> {
  id: number;
  topic_id: number;
  post_number: number;
  post_type: number;
  post_url: string;
  cooked: string;
  created_at: string;
  accepted_answer: boolean;
}

export interface Topic {
  title: string;
  category_id: number | null;
  post_stream: { posts: Post[] };
  details: { can_create_post?: boolean; allowed_users?: User[] };
}

export interface Channel {
  id: number;
  title: string;
  chatable_type: string;
}

export interface Message {
  id: number;
  cooked: string;
  created_at: string;
  user: User;
}

async function request<T>(path: string, init: RequestInit = {}): Promise<T> {
  const response = await fetch(path, init).catch((cause: unknown) => {
    throw new Error(t("offline"), { cause });
  });
  const body = (await response.json()) as T & { errors?: string[] };
  if (response.ok) return body;
  throw new Error(response.status === 404 ? t("missing") : body.errors?.join(" "));
}

export function get<T>(path: string): Promise<T> {
  return request(path);
}

export async function post<T>(path: string, body: object): Promise<T> {
  const { csrf } = await get<{ csrf: string }>("/session/csrf.json");
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": csrf };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** The names of the others in a presence channel. */
export async function typingIn(channel: string): Promise<string> {
  type States = Record<string, { users: User[] } | null>;
  const states = await get<States>(`/presence/get.json?channels[]=${channel}`);
  return states[channel]?.users.map(({ username }) => username).join(", ") ?? "";
}
