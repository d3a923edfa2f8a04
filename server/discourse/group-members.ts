import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";

const PAGE = 1000;
const reply = z.object({
  members: z.array(z.object({ id: z.int() })),
  meta: z.object({ total: z.int() }),
});

/** Denied unless the group shows its members to the caller. */
export async function listGroupMemberIds(
  forum: ForumClient,
  name: string,
  call: Call,
): Promise<number[]> {
  const path = `/groups/${encodeURIComponent(name)}/members.json`;
  const ids: number[] = [];
  for (;;) {
    const query = { limit: PAGE, offset: ids.length };
    const { members, meta } = await forum.get(path, reply, { ...call, query });
    ids.push(...members.map(({ id }) => id));
    if (members.length === 0 || ids.length >= meta.total) return ids;
  }
}
