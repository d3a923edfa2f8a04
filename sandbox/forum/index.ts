import { listen, type Listener } from "../listen";
import { forumApp } from "./app";
import { Forum, type ForumOptions } from "./forum";
import { seed } from "./seed";

export { addApiKey, addGroup, addUser, SANDBOX_PASSWORD } from "./actions/accounts";
export { addChannel, addMessage } from "./actions/chat";
export { addCategory, addPost, addTopic } from "./actions/content";
export { addWebhook } from "./actions/webhooks";
export type { ApiCall, Controls, Delivery } from "./controls";
export { Forum, type ForumOptions } from "./forum";
export { Guardian } from "./guardian";
export { SANDBOX_KEY, SeededCategory } from "./seed";

export interface SandboxForum extends Listener {
  forum: Forum;
}

export async function startSandboxForum(
  options: ForumOptions & { port?: number } = {},
): Promise<SandboxForum> {
  const forum = new Forum(options);
  seed(forum);
  const app = forumApp(forum);
  const listener = await listen(options.port ?? 0, (request) => app.fetch(request));
  forum.url = listener.url;
  return {
    url: listener.url,
    forum,
    close(): Promise<void> {
      forum.sender.close();
      return listener.close();
    },
  };
}
