import type { Session } from "../protocol/session";

/** Posts and topics as Discourse serialises them. */
export interface ForumPost {
  username: string;
  post_number: number;
  cooked?: string;
  created_at: string;
  reply_to_user?: { username: string } | null;
}

export interface ForumTopic {
  category_id?: number | null;
  details: { allowed_users?: { username: string }[] };
}

const FRESH_MS = 60_000;

/** Whether the last post has just called on the bot, as far as the page can tell by itself. */
export function awaitsAnswer(topic: ForumTopic, posts: ForumPost[], session?: Session): boolean {
  const last = posts.at(-1);
  const bot = session?.bot.username;
  if (!last || !bot || last.username === bot) return false;
  const names = [...posts, ...(topic.details.allowed_users ?? [])].map(({ username }) => username);
  const isUnasked = session.autoReplyCategories?.includes(topic.category_id ?? 0);
  return (
    Date.now() < Date.parse(last.created_at) + FRESH_MS &&
    ((last.cooked ?? "").toLowerCase().includes(`@${bot.toLowerCase()}<`) ||
      last.reply_to_user?.username === bot ||
      (names.includes(bot) && new Set(names).size === 2) ||
      (last.post_number === 1 && isUnasked === true))
  );
}
