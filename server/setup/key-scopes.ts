import { z } from "zod";
import { type Caller, type ForumClient, undefinedIfDenied } from "../discourse/forum-client";

const reply = z.object({ scopes: z.array(z.object({ resource: z.string(), key: z.string() })) });

/** Empty for a key that may do everything, and undefined for one that the forum refuses. */
export async function scopesOf(forum: ForumClient, as: Caller): Promise<string[] | undefined> {
  const found = await forum
    .get("/session/scopes.json", reply, { as, priority: "reply" })
    .catch(undefinedIfDenied);
  return found?.scopes.map(({ resource, key }) => `${resource}:${key}`);
}
