import type { Forum } from "../forum";
import { Guardian } from "../guardian";
import type { Category, Message, Post, Topic, User } from "../records";
import { categoryView } from "../views/categories";
import { channelView, messageView } from "../views/chat";
import { webhookPostView } from "../views/posts";
import { webhookTopicView } from "../views/topics";
import { userView } from "../views/users";

// Payloads are built with the system user's rights, so private content arrives too.
function system(forum: Forum): Guardian {
  return new Guardian(forum, forum.users.get(-1));
}

export function announcePost(forum: Forum, event: string, post: Post, type = "post"): void {
  forum.sender.emit(type, event, () => webhookPostView(system(forum), post), post.topic.categoryId);
}

export function announceTopic(forum: Forum, event: string, topic: Topic): void {
  forum.sender.emit("topic", event, () => webhookTopicView(system(forum), topic), topic.categoryId);
}

export function announceUser(forum: Forum, event: string, user: User, type = "user"): void {
  forum.sender.emit(type, event, () => ({ ...userView(system(forum), user), email: user.email }));
}

export function announceCategory(forum: Forum, event: string, category: Category): void {
  forum.sender.emit("category", event, () => categoryView(system(forum), category));
}

export function announceMessage(forum: Forum, event: string, message: Message): void {
  const sender = new Guardian(forum, message.user);
  // Discourse finds mentions in a later job.
  const unprocessed = event === "chat_message_created" && { mentioned_users: [] };
  const payload = (): unknown => ({
    message: { ...messageView(sender, message), ...unprocessed },
    channel: channelView(sender, message.channel),
  });
  forum.sender.emit("chat_message", event, payload, message.channel.categoryId);
}
