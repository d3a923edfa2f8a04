import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Delivery } from "./controls";
import type { Forum } from "./forum";
import type { Webhook } from "./records";
import { eventTypeId } from "./webhook-events";

const TIMEOUT_MS = 20_000;

/** Sends each event once, in no particular order, and never retries. */
export class WebhookSender {
  readonly deliveries: Delivery[] = [];
  private readonly pending = new Set<Promise<void>>();
  private readonly closing = new AbortController();

  constructor(private readonly forum: Forum) {}

  /** The payload is only built when some webhook wants the event. */
  emit(type: string, event: string, payload: () => unknown, categoryId?: number | null): void {
    for (const hook of this.forum.webhooks.values()) {
      if (wants(hook, event, categoryId)) this.enqueue(hook, type, event, payload());
    }
  }

  enqueue(hook: Webhook, type: string, event: string, payload: unknown): void {
    const delivery: Delivery = {
      id: this.forum.nextId("delivery"),
      webhookId: hook.id,
      url: hook.url,
      type,
      event,
      body: JSON.stringify({ [type]: payload }),
    };
    this.deliveries.push(delivery);
    for (const delay of this.forum.controls.webhookDelays?.(delivery) ?? [0]) {
      const sending = this.send(delivery, delay).finally(() => this.pending.delete(sending));
      this.pending.add(sending);
    }
  }

  /** Also sends a dropped or past delivery again. */
  async send(delivery: Delivery, delay = 0): Promise<void> {
    const secret = this.forum.webhooks.get(delivery.webhookId)?.secret;
    const signature = secret && createHmac("sha256", secret).update(delivery.body).digest("hex");
    try {
      await sleep(delay);
      this.closing.signal.throwIfAborted();
      const response = await fetch(delivery.url, {
        method: "POST",
        body: delivery.body,
        redirect: "manual",
        signal: AbortSignal.timeout(TIMEOUT_MS),
        headers: {
          "Content-Type": "application/json",
          "X-Discourse-Instance": this.forum.url,
          "X-Discourse-Event-Id": String(delivery.id),
          "X-Discourse-Event-Type": delivery.type,
          "X-Discourse-Event": delivery.event,
          ...(signature && { "X-Discourse-Event-Signature": `sha256=${signature}` }),
        },
      });
      await response.arrayBuffer();
      delivery.status = response.status;
    } catch {
      delivery.status = -1;
    }
  }

  /** Resolves when nothing is left to send. */
  async settled(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending);
  }

  close(): void {
    this.closing.abort();
  }
}

function wants(hook: Webhook, event: string, categoryId?: number | null): boolean {
  if (!hook.active || hook.eventTypeIds.length === 0) return false;
  if (hook.categoryIds.length > 0 && !hook.categoryIds.some((id) => id === categoryId)) {
    return false;
  }
  const typeId = eventTypeId(event);
  return hook.wildcard || hook.eventTypeIds.some((id) => id === typeId);
}
