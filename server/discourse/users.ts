import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";

const forumUser = z.object({
  id: z.int(),
  username: z.string(),
  name: z.string().nullish(),
  avatar_template: z.string(),
  bio_raw: z.string().nullish(),
  /** Complete only when an admin reads it. */
  groups: z.array(z.object({ id: z.int(), name: z.string() })).default([]),
});
export type ForumUser = z.infer<typeof forumUser>;

export async function readUser(
  forum: ForumClient,
  username: string,
  call: Call,
): Promise<ForumUser> {
  const path = `/u/${encodeURIComponent(username)}.json`;
  return (await forum.get(path, z.object({ user: forumUser }), call)).user;
}
