import { Hono } from "hono";
import { z } from "zod";
import { isSigned } from "../discourse/signature";
import type { WebhookEvent } from "../discourse/webhook-event";
import { Failure } from "../failure";
import { atMost, bodyOf } from "./requests";

const MAX_BYTES = 1024 * 1024;

/** The forum is acknowledged only after `receive` has stored what it needs. */
export function webhookRoute(
  secret: string | undefined,
  receive: (event: WebhookEvent) => Promise<void>,
): Hono {
  return new Hono().post("/", atMost(MAX_BYTES), async (c) => {
    const bytes = new Uint8Array(await c.req.arrayBuffer());
    const signature = c.req.header("x-discourse-event-signature")?.replace(/^sha256=/, "") ?? "";
    if (!secret || !isSigned(bytes, signature, secret)) throw new Failure("unauthorized");
    // The type is taken from the body, since the signature does not cover the headers.
    const [type, payload] =
      Object.entries(await bodyOf(c, z.record(z.string(), z.unknown())))[0] ?? [];
    if (type) await receive({ type, payload, name: c.req.header("x-discourse-event") ?? "" });
    return c.json({ received: type });
  });
}
