import { startSandboxForum } from "../sandbox/forum";
import { ForumMap } from "../server/access/forum-map";
import { deadlineIn } from "../server/deadline";
import { ForumClient } from "../server/discourse/forum-client";
import { openKnowledge } from "../server/knowledge/knowledge";
import { fillSandbox } from "./sandbox-content";
import { type Sample, sampleOf } from "./search-forum";
import { type Options, rounded, type Row, withEmptyStore } from "./search-setup";

/** Discourse allows an address 200 calls a minute, and a call gives 50 posts. */
const ALLOWED_PER_MINUTE = 200 * 50;
const PEER_PER_MINUTE = 60;
const WINDOW_MS = 60_000;
/** Two whole windows, so that the burst at the start of one does not flatter the rate. */
const WINDOWS = 2;
const SMALL_FORUM = 1000;

interface Run {
  posts: number;
  ms: number;
}

/** Until the forum is indexed or the windows are over. */
async function backfill(sample: Sample, postCount: number): Promise<Run> {
  const sandbox = await startSandboxForum({ limitLoopback: true });
  fillSandbox(sandbox.forum, sample, postCount);
  return withEmptyStore(async (base) => {
    const forum = new ForumClient(sandbox.url, base.environment);
    const knowledge = await openKnowledge({ ...base, forum, map: new ForumMap(forum) });
    const signal = deadlineIn(WINDOWS * WINDOW_MS);
    const startedAt = performance.now();
    await knowledge.catchUp({ signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    const ms = performance.now() - startedAt;
    const { posts } = await knowledge.progress();
    await knowledge.close();
    return { posts, ms };
  }).finally(() => sandbox.close());
}

/** A small forum whole, and the rate on a large one, from a sandbox that enforces Discourse's limits. */
export default async function backfillSpeed({ corpus }: Options): Promise<Row[]> {
  const sample = await sampleOf(corpus);
  const small = await backfill(sample, SMALL_FORUM);
  const large = await backfill(sample, (WINDOWS + 0.5) * ALLOWED_PER_MINUTE);
  const rate = (bot: string, posts: number): Row => ({
    bot,
    "posts a minute": Math.round(posts),
    "share of the limit": rounded(posts / ALLOWED_PER_MINUTE, 3),
  });
  return [
    { bot: `Docent, a whole forum of ${small.posts} posts`, seconds: rounded(small.ms / 1000) },
    rate("Docent", large.posts / WINDOWS),
    rate("discourse-chatbot, by its schedule", PEER_PER_MINUTE),
  ];
}
