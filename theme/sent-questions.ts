import type { Docent } from "../addon/docent";
import type { PluginApi, SentPost } from "./forum";

/** Tells the server of a PM to the bot alone, so that it can begin before the forum's webhook. */
export function announceSentQuestions(api: PluginApi, docent: Docent): void {
  function announce({ topic_id, raw, username, target_recipients, topic }: SentPost): void {
    const { allowed_users = [], allowed_groups } = topic?.details ?? {};
    const others = allowed_users.map((user) => user.username).filter((name) => name !== username);
    const recipients = target_recipients || others.join();
    if (allowed_groups?.length || recipients !== docent.session?.bot.username) return;
    const body = { topicId: topic_id, text: raw };
    docent.api.send({ method: "POST", path: "sent-questions", body }).catch(() => undefined);
  }
  api.onAppEvent("topic:created", announce);
  api.onAppEvent("post:created", announce);
}
