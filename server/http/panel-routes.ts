import { Hono } from "hono";
import { z } from "zod";
import { askRequest, ratingRequest } from "../../protocol/requests";
import type { Conversations } from "../panel/conversations";
import type { Panel } from "../panel/panel";
import { eventStream } from "./event-stream";
import { bodyOf, parsed, type SignedIn } from "./requests";

const cursor = z
  .string()
  .regex(/^\d{1,15}_[\w-]+$/)
  .transform((text) => ({ at: parseInt(text), id: text.slice(text.indexOf("_") + 1) }))
  .optional();

export function panelRoutes(panel: Panel, conversations: Conversations): Hono<SignedIn> {
  return new Hono<SignedIn>()
    .post("/exchanges", async (c) =>
      eventStream(c, await panel.ask(c.var.asker, await bodyOf(c, askRequest))),
    )
    .get("/exchanges/:id/events", async (c) =>
      eventStream(c, await panel.resume(c.var.asker, c.req.param("id"))),
    )
    .post("/exchanges/:id/retry", async (c) =>
      eventStream(c, await panel.retry(c.var.asker, c.req.param("id"))),
    )
    .post("/exchanges/:id/stop", async (c) => {
      await panel.stop(c.var.asker, c.req.param("id"));
      return c.body(null, 204);
    })
    .put("/exchanges/:id/rating", async (c) => {
      const { rating } = await bodyOf(c, ratingRequest);
      await conversations.rate(c.var.asker.member.id, c.req.param("id"), rating);
      return c.body(null, 204);
    })
    .get("/conversations", async (c) => {
      const before = parsed(cursor, c.req.query("before") || undefined);
      return c.json(await conversations.list(c.var.asker.member.id, before));
    })
    .get("/conversations/:id", async (c) =>
      c.json(await panel.conversation(c.var.asker, c.req.param("id"))),
    )
    .delete("/conversations/:id", async (c) => {
      await panel.delete(c.var.asker, c.req.param("id"));
      return c.body(null, 204);
    });
}
