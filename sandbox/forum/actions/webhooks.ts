import type { Forum } from "../forum";
import type { Webhook } from "../records";
import { eventTypeList } from "../webhook-events";

/** Unless told otherwise, it is active and gets every event. */
export function addWebhook(forum: Forum, fields: Partial<Webhook> & { url: string }): Webhook {
  const webhook: Webhook = {
    secret: "",
    active: true,
    wildcard: false,
    verifyCertificate: true,
    eventTypeIds: eventTypeList.map(({ id }) => id),
    categoryIds: [],
    ...fields,
    id: forum.nextId("webhook"),
  };
  forum.webhooks.set(webhook.id, webhook);
  return webhook;
}
