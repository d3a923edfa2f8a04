import type { Docent } from "../addon/docent";
import type { PluginApi, SentPost } from "./forum";

/** Tells the server of a PM to the bot alone, so that it can begin before the forum's webhook. */
export function announceSentQuestions(api: PluginApi, docent: Docent): void {
  function announce(post: SentPost): void {
    const details = post.topic?.details;
    const others = details?.allowed_users?.filter(({ username }) => username !== post.username);
    const recipients = post.target_recipients || others?.map(({ username }) => username).join();
    if (!docent.session || details?.allowed_groups?.length) return;
    if (recipients !== docent.session.bot.username) return;
    docent.api
      .send({
        method: "POST",
        path: "sent-questions",
        body: { topicId: post.topic_id, text: post.raw },
      })
      .catch(() => undefined);
  }
  api.onAppEvent("topic:created", announce);
  api.onAppEvent("post:created", announce);
}
