import { vi } from "vitest";
import { eventTypeList } from "../../sandbox/forum/webhook-events";
import { listen } from "../../sandbox/listen";
import type { Json, TestForum } from "./forum";

/** One call, and one to delete it on close. It gets every event that the sandbox knows. */
export async function createWebhook(forum: TestForum, url: string, secret: string): Promise<Json> {
  const fields = {
    payload_url: url,
    secret,
    content_type: 1,
    active: true,
    web_hook_event_type_ids: eventTypeList.map(({ id }) => id),
  };
  const { web_hook } = await forum.ok("POST", "/admin/api/web_hooks.json", {
    body: { web_hook: fields },
  });
  forum.onClose(() => forum.api("DELETE", `/admin/api/web_hooks/${web_hook.id}.json`));
  return web_hook;
}

export interface ReceivedWebhook {
  event: string;
  headers: Headers;
  text: string;
  /** The body, without the key that names its type. */
  payload: Json;
}

/** Collects the forum's webhooks on a loopback port, until the forum is closed. */
export async function receiveWebhooks(forum: TestForum, secret = "a secret for webhooks") {
  const received: ReceivedWebhook[] = [];
  const listener = await listen(0, async (request) => {
    const { headers } = request;
    const text = await request.text();
    const payload = JSON.parse(text)[headers.get("X-Discourse-Event-Type") ?? ""];
    received.push({ event: headers.get("X-Discourse-Event") ?? "", headers, text, payload });
    return new Response();
  });
  forum.onClose(listener.close);
  const { id } = await createWebhook(forum, `${listener.url}/webhooks`, secret);

  function next(event: string, matches: (payload: Json) => boolean = () => true) {
    const find = () => received.find((hook) => hook.event === event && matches(hook.payload));
    return vi.waitUntil(find, { timeout: forum.live ? 30_000 : 5000, interval: 10 });
  }

  return { id, secret, received, next };
}
