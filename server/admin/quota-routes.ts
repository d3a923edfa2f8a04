import { Hono } from "hono";
import type { MemberQuota } from "../../protocol/admin";
import type { Member } from "../access/audience";
import { groupOf } from "../access/groups";
import { tierOf } from "../access/tiers";
import { SYSTEM, undefinedIfDenied } from "../discourse/forum-client";
import { readUser } from "../discourse/users";
import type { SignedIn } from "../http/requests";
import type { AdminParts } from "./parts";
import { Refusal } from "./refusal";

export function quotaRoutes({ forum, settings, quotas }: AdminParts): Hono<SignedIn> {
  async function memberNamed(typed: string): Promise<Member> {
    const call = { as: SYSTEM, priority: "reply" } as const;
    const name = typed.trim().replace(/^@/, "");
    const user = await readUser(forum, name, call).catch(undefinedIfDenied);
    if (!user) throw new Refusal("no_member");
    return { id: user.id, username: user.username, groups: user.groups.map(groupOf) };
  }

  async function quotaOf(member: Member): Promise<MemberQuota> {
    const tier = tierOf(member, settings.current.access);
    const quota = tier && (await quotas.balance(member.id, tier));
    return { username: member.username, tier, quota };
  }

  return new Hono<SignedIn>()
    .get("/quotas/:name", async (c) =>
      c.json(await quotaOf(await memberNamed(c.req.param("name")))),
    )
    .delete("/quotas/:name", async (c) => {
      const member = await memberNamed(c.req.param("name"));
      await quotas.reset(member.id);
      return c.json(await quotaOf(member));
    });
}
