import { startSandboxForum } from "../sandbox/forum";
import { ForumMap } from "../server/access/forum-map";
import { deadlineIn } from "../server/deadline";
import { ForumClient } from "../server/discourse/forum-client";
import { openKnowledge } from "../server/knowledge/knowledge";
import { fillSandbox } from "./sandbox-content";
import { sampleOf } from "./search-forum";
import { type Options, rounded, type Row, withEmptyStore } from "./search-setup";

/** Discourse allows an address 200 calls a minute, and a call gives 50 posts. */
const ALLOWED_PER_MINUTE = 200 * 50;
const PEER_PER_MINUTE = 60;
const WINDOW_MS = 60_000;
/** Two whole windows, so that the burst at the start of one does not flatter the rate. */
const WINDOWS = 2;

function backfill(url: string): Promise<number> {
  return withEmptyStore(async (base) => {
    const forum = new ForumClient(url, base.environment);
    const knowledge = await openKnowledge({ ...base, forum, map: new ForumMap(forum) });
    const signal = deadlineIn(WINDOWS * WINDOW_MS);
    await knowledge.catchUp({ signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    const { posts } = await knowledge.progress();
    await knowledge.close();
    return posts / WINDOWS;
  });
}

/** Posts indexed in a minute, from a sandbox forum that enforces Discourse's limits. */
export default async function backfillRate({ corpus }: Options): Promise<Row[]> {
  const sandbox = await startSandboxForum({ limitLoopback: true });
  fillSandbox(sandbox.forum, await sampleOf(corpus), (WINDOWS + 0.5) * ALLOWED_PER_MINUTE);
  const perMinute = await backfill(sandbox.url).finally(() => sandbox.close());
  const row = (bot: string, posts: number): Row => ({
    bot,
    "posts a minute": Math.round(posts),
    "share of the limit": rounded(posts / ALLOWED_PER_MINUTE, 3),
  });
  return [row("Docent", perMinute), row("discourse-chatbot, by its schedule", PEER_PER_MINUTE)];
}
