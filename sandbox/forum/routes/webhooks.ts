import { addWebhook } from "../actions/webhooks";
import { found, invalid } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, requireRole } from "../http/context";
import type { ForumContext, Routes } from "../http/context";
import type { Params } from "../http/params";
import type { Webhook } from "../records";
import type { View } from "../views/users";
import { eventTypeList, eventTypes } from "../webhook-events";

const PRIVATE_HOST = /^(localhost$|\[::1\]|(127|10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.)/;
const PAGE_SIZE = 50;

function webhookView(hook: Webhook): View {
  return {
    id: hook.id,
    payload_url: hook.url,
    content_type: 1,
    secret: hook.secret,
    active: hook.active,
    wildcard_web_hook: hook.wildcard,
    verify_certificate: hook.verifyCertificate,
    category_ids: hook.categoryIds,
    web_hook_event_types: eventTypeList.filter(({ id }) => hook.eventTypeIds.includes(id)),
  };
}

function readWebhook(forum: Forum, fields: Params, old?: Webhook): Omit<Webhook, "id"> {
  const url = fields.text("payload_url") ?? old?.url ?? "";
  const secret = fields.text("secret") ?? old?.secret ?? "";
  const host = URL.parse(url)?.hostname;
  const allowed = [
    new URL(forum.url).hostname,
    ...forum.settings.allowed_internal_hosts.split("|"),
  ];
  if (!host) throw invalid("The payload URL is not valid.");
  if (PRIVATE_HOST.test(host) && !allowed.includes(host)) {
    throw invalid("The payload URL is an internal address.");
  }
  if (secret && secret.length < 12) throw invalid("The secret needs 12 characters.");
  const ids = (name: string, kept: number[] = []): number[] =>
    fields.has(name) ? fields.ids(name) : kept;
  return {
    url,
    secret,
    active: fields.flag("active") ?? old?.active ?? false,
    wildcard: fields.flag("wildcard_web_hook") ?? old?.wildcard ?? false,
    verifyCertificate: fields.flag("verify_certificate") ?? old?.verifyCertificate ?? true,
    eventTypeIds: ids("web_hook_event_type_ids", old?.eventTypeIds),
    categoryIds: ids("category_ids", old?.categoryIds),
  };
}

export function webhookRoutes(forum: Forum): Routes {
  const routes = createRoutes().basePath("/admin/api");
  const hookOf = (c: ForumContext): Webhook => found(forum.webhooks.get(idParam(c)));

  routes.use((c, next) => {
    requireRole(c, "admin");
    return next();
  });

  routes.get("/web_hooks", (c) => {
    const offset = c.var.params.number("offset") ?? 0;
    const grouped = Object.keys(eventTypes).map((group) => [
      group,
      eventTypeList.filter((type) => type.group === group),
    ]);
    return c.json({
      web_hooks: [...forum.webhooks.values()].slice(offset, offset + PAGE_SIZE).map(webhookView),
      extras: { grouped_event_types: Object.fromEntries(grouped) as View },
      total_rows_web_hooks: forum.webhooks.size,
    });
  });

  routes.post("/web_hooks", (c) => {
    const hook = addWebhook(forum, readWebhook(forum, c.var.params.nested("web_hook")));
    return c.json({ web_hook: webhookView(hook) });
  });

  routes.get("/web_hooks/:id", (c) => c.json({ web_hook: webhookView(hookOf(c)) }));

  routes.put("/web_hooks/:id", (c) => {
    const hook = hookOf(c);
    Object.assign(hook, readWebhook(forum, c.var.params.nested("web_hook"), hook));
    return c.json({ web_hook: webhookView(hook) });
  });

  routes.delete("/web_hooks/:id", (c) => {
    forum.webhooks.delete(hookOf(c).id);
    return c.json(OK);
  });

  routes.post("/web_hooks/:id/ping", (c) => {
    forum.sender.enqueue(hookOf(c), "ping", "ping", "OK");
    return c.json(OK);
  });

  return routes;
}
