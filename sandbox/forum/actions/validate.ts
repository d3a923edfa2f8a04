import { mentionsIn } from "../cook";
import { invalid } from "../errors";
import type { Guardian } from "../guardian";
import { PostType, type Topic } from "../records";

function checkLength(subject: string, text: string, min: number, max: number): void {
  const { length } = [...text.trim()];
  if (length < min) throw invalid(`The ${subject} is too short: it needs ${min} characters.`);
  if (length > max) throw invalid(`The ${subject} is too long: the limit is ${max} characters.`);
}

export function validateTitle({ forum, admin }: Guardian, title: string, pm: boolean): void {
  const { settings } = forum;
  const min = pm ? settings.min_personal_message_title_length : settings.min_topic_title_length;
  checkLength("title", title, admin ? 1 : min, settings.max_topic_title_length);
}

export function validateRaw({ forum, staff }: Guardian, raw: string, pm: boolean): void {
  const { settings } = forum;
  const min = pm ? settings.min_personal_message_post_length : settings.min_post_length;
  checkLength("post", raw, min, settings.max_post_length);
  if (!staff && !pm && mentionsIn(raw).length > settings.max_mentions_per_post) {
    throw invalid(`A post can mention ${settings.max_mentions_per_post} users at most.`);
  }
}

export function validateNotRepeated({ forum, user, staff }: Guardian, raw: string): void {
  if (staff) return;
  const since = new Date(forum.now() - forum.settings.unique_posts_mins * 60_000).toISOString();
  for (let id = forum.lastId("post"); id > 0; id--) {
    const post = forum.posts.get(id);
    if (!post || post.createdAt <= since) return;
    if (post.user === user && post.raw === raw && !post.deletedAt) {
      throw invalid("You posted the same text a moment ago.");
    }
  }
}

export function validateNotConsecutive({ forum, user, staff }: Guardian, topic: Topic): void {
  const max = forum.settings.max_consecutive_replies;
  if (staff || max === 0 || topic.archetype !== "regular" || topic.userId === user?.id) return;
  const last = topic.posts.filter((p) => !p.deletedAt && p.type === PostType.regular).slice(-max);
  if (last.length === max && last.every((post) => post.user === user)) {
    throw invalid(`You cannot reply more than ${max} times in a row.`);
  }
}
