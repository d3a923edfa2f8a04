import { z } from "zod";
import type { Job } from "../job";

const JSON_CONTENT = 1;
const EVENT_GROUPS = [
  ...["post", "topic", "category", "chat", "solved", "reviewable"],
  ...["user", "user_promoted", "group", "group_user"],
];

const eventTypes = z.array(z.object({ id: z.int() }));
const filter = z.array(z.unknown()).default([]);
const webhook = z.object({
  id: z.int(),
  payload_url: z.string(),
  content_type: z.int(),
  secret: z.string().nullish(),
  active: z.boolean(),
  web_hook_event_types: eventTypes,
  category_ids: filter,
  group_ids: filter,
  tag_names: filter,
});
type Webhook = z.infer<typeof webhook>;

const page = z.object({
  web_hooks: z.array(webhook),
  total_rows_web_hooks: z.int(),
  extras: z.object({ grouped_event_types: z.record(z.string(), eventTypes) }),
});

const pathOf = ({ id }: Webhook): string => `/admin/api/web_hooks/${id}.json`;

/** The webhooks that point at this server, and the ids of the events that it needs. */
async function readWebhooks(job: Job): Promise<{ ours: Webhook[]; events: number[] }> {
  const all: Webhook[] = [];
  for (;;) {
    const reply = await job.admin.get("/admin/api/web_hooks.json", page, { offset: all.length });
    all.push(...reply.web_hooks);
    if (reply.web_hooks.length > 0 && all.length < reply.total_rows_web_hooks) continue;
    const urls = job.serverUrls.map((url) => `${url}/webhook`);
    const types = EVENT_GROUPS.flatMap((group) => reply.extras.grouped_event_types[group] ?? []);
    return {
      ours: all.filter(({ payload_url }) => urls.includes(payload_url)),
      events: types.map(({ id }) => id),
    };
  }
}

export async function setUpWebhook(job: Job, secret: string): Promise<void> {
  const { admin, plan } = job;
  const { ours, events } = await readWebhooks(job);
  const url = `${job.serverUrl}/webhook`;
  const hook = ours.find(({ payload_url }) => payload_url === url) ?? ours[0];
  const fields = { payload_url: url, content_type: JSON_CONTENT, secret, active: true };
  if (!hook) {
    const web_hook = { ...fields, verify_certificate: true, web_hook_event_type_ids: events };
    return plan.add(
      `Create a webhook to ${url}. It carries every post, private message and chat message.`,
      () => admin.send("POST", "/admin/api/web_hooks.json", { web_hook }),
    );
  }
  const held = hook.web_hook_event_types.map(({ id }) => id);
  const faults = [
    hook.payload_url !== url && "its address",
    hook.secret !== secret && "its secret",
    hook.content_type !== JSON_CONTENT && "its format",
    !hook.active && "make it active",
    events.some((id) => !held.includes(id)) && "add the events that it lacks",
    // A filter drops every event without that attribute, such as all private messages.
    [hook.category_ids, hook.group_ids, hook.tag_names].flat().length > 0 && "clear its filters",
  ].filter(Boolean);
  if (faults.length === 0) return;
  const web_hook = {
    ...fields,
    web_hook_event_type_ids: [...new Set([...held, ...events])],
    category_ids: [],
    group_ids: [],
    tag_names: [],
  };
  plan.add(`Update the webhook to ${url}: ${faults.join(", ")}.`, () =>
    admin.send("PUT", pathOf(hook), { web_hook }),
  );
}

export async function removeWebhooks(job: Job): Promise<void> {
  for (const hook of (await readWebhooks(job)).ours) {
    job.plan.add(`Delete the webhook to ${hook.payload_url}.`, () =>
      job.admin.send("DELETE", pathOf(hook)),
    );
  }
}
