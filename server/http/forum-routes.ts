import { Hono } from "hono";
import { z } from "zod";
import { preferencesRequest, sentQuestion } from "../../protocol/requests";
import type { ForumLocation } from "../../protocol/session";
import type { Quotas } from "../access/quotas";
import { type Tier, tierOf } from "../access/tiers";
import type { Pages } from "../answers/pages";
import { Failure } from "../failure";
import type { Asker } from "../panel/panel-question";
import type { Replies } from "../replies/replies";
import type { Settings } from "../settings/settings";
import { eventStream } from "./event-stream";
import { bodyOf, parsed, type SignedIn } from "./requests";

interface Parts {
  replies: Replies;
  pages: Pages;
  quotas: Quotas;
  settings: Settings;
  handOverFromPanel: (asker: Asker, conversationId: string) => Promise<number>;
}

const topicId = z.coerce.number().int().positive();

/** The routes that concern the forum's topics and chat, and the member's own standing. */
export function forumRoutes({
  replies,
  pages,
  quotas,
  settings,
  handOverFromPanel,
}: Parts): Hono<SignedIn> {
  function requireAccess({ member }: Asker): Tier {
    const tier = tierOf(member, settings.current.access);
    if (!tier) throw new Failure("forbidden");
    return tier;
  }

  return new Hono<SignedIn>()
    .get("/topics/:id/live", async (c) => {
      const id = parsed(topicId, c.req.param("id"));
      return eventStream(c, await replies.live.watch(id, c.var.asker.member, c.req.raw.signal));
    })
    .post("/topics/:id/prepare", (c) => {
      requireAccess(c.var.asker);
      pages.prepare(parsed(topicId, c.req.param("id")));
      return c.body(null, 204);
    })
    .post("/sent-questions", async (c) => {
      await replies.headStart.take(c.var.asker.member, await bodyOf(c, sentQuestion));
      return c.body(null, 204);
    })
    .post("/quick-chat", async (c) =>
      c.json(await replies.quickChat.open(c.var.asker.member, c.var.asker.locale)),
    )
    .post("/conversations/:id/handover", async (c) => {
      requireAccess(c.var.asker);
      const id = await handOverFromPanel(c.var.asker, c.req.param("id"));
      return c.json<ForumLocation>({ path: `/t/${id}` });
    })
    .get("/quota", async (c) =>
      c.json(await quotas.balance(c.var.asker.member.id, requireAccess(c.var.asker))),
    )
    .put("/preferences", async (c) => {
      const { optedOut } = await bodyOf(c, preferencesRequest);
      await replies.standing.updateMember(c.var.asker.member.id, { opted_out: Number(optedOut) });
      return c.body(null, 204);
    });
}
