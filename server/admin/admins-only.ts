import type { MiddlewareHandler } from "hono";
import { ADMINS } from "../access/groups";
import type { SignedIn } from "../http/requests";
import type { AdminParts } from "./parts";
import { Refusal } from "./refusal";

/** A read trusts the token. A write asks the forum, as a demotion's webhook may have been lost. */
export function adminsOnly({ forum, members, signIn }: AdminParts): MiddlewareHandler<SignedIn> {
  return async (context, next) => {
    const { member } = context.var.asker;
    if (!member.groups.includes(ADMINS)) throw new Refusal("admins_only");
    if (context.req.method !== "GET") {
      if (!forum.hasReaderKey) throw new Refusal("no_reader_key");
      const { groups } = await members.lookUp(member, { maxAgeMs: 0 });
      if (!groups.includes(ADMINS)) {
        await signIn.revoke(member.id);
        throw new Refusal("admins_only");
      }
    }
    context.header("cache-control", "no-store");
    await next();
  };
}
