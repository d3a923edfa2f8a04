import { z } from "zod";
import { type ForumClient, undefinedIfDenied } from "./forum-client";

const reply = z.object({ messageable: z.boolean() });

/** Whether the bot may message a group, even a hidden one. Undefined if there is no such group. */
export async function mayMessage(forum: ForumClient, name: string): Promise<boolean | undefined> {
  const path = `/groups/${encodeURIComponent(name)}/messageable.json`;
  const call = { as: "bot", priority: "reply" } as const;
  return (await forum.get(path, reply, call).catch(undefinedIfDenied))?.messageable;
}
