import { mentionsIn } from "../cook";
import type { Forum } from "../forum";
import { Guardian } from "../guardian";
import { NotificationType, type Message, type Post, type User } from "../records";

export function notify(forum: Forum, user: User, type: number, subject: Post | Message): void {
  const id = forum.nextId("notification");
  forum.notifications.push({ id, user, type, subject, createdAt: forum.timestamp() });
}

function isNews(forum: Forum, user: User, subject: Post | Message): boolean {
  const told = forum.notifications.some((it) => it.subject === subject && it.user === user);
  return !told && user !== subject.user;
}

/** One notification for each user: a private message, else a mention, a reply or a quote. */
export function notifyAbout(forum: Forum, post: Post): void {
  const { topic, raw, replyToNumber } = post;
  const types = new Map<User | undefined, number>();
  for (const [, name = ""] of raw.matchAll(/\[quote="([^,"]+)/g)) {
    types.set(forum.userNamed(name), NotificationType.quoted);
  }
  const parent = topic.posts.find(({ number }) => number === replyToNumber);
  types.set(parent?.user, NotificationType.replied);
  for (const name of mentionsIn(raw)) types.set(forum.userNamed(name), NotificationType.mentioned);
  for (const user of forum.usersWithIds(topic.allowedUserIds)) {
    types.set(user, NotificationType.privateMessage);
  }
  for (const [user, type] of types) {
    if (user && isNews(forum, user, post) && new Guardian(forum, user).canSeePost(post)) {
      notify(forum, user, type, post);
    }
  }
}

/** Only those who have joined the channel hear of a mention. */
export function notifyMentioned(forum: Forum, message: Message): void {
  for (const user of mentionsIn(message.text).flatMap((name) => forum.userNamed(name) ?? [])) {
    if (message.channel.memberIds.has(user.id) && isNews(forum, user, message)) {
      notify(forum, user, NotificationType.chatMention, message);
    }
  }
}
