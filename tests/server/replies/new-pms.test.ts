import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test } from "vitest";
import type { ApiCall } from "../../../sandbox/forum";
import type { DocentOptions } from "../../support/docent";
import { createPrivateMessage } from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(() => stage.forum.close());

const isRead = ({ path }: ApiCall) => /^\/t\/\d+\/1\.json/.test(path);

/** A forum that sends no webhook until the test says so. */
async function open(options: DocentOptions = {}) {
  stage = await openStage({ start: false, ...options });
  const { controls, sender, calls } = stage.forum.sandbox!;
  controls.webhookDelays = () => [];
  const announce = (event: string) =>
    sender.send(sender.deliveries.findLast((it) => it.event === event)!);
  return { controls, announce, reads: () => calls.filter(isRead) };
}

const write = (to: string) => createPrivateMessage(stage.forum, { to: [to], raw: "What now?" });

test("a new PM is read as soon as its topic is announced, and not again for its post", async () => {
  const { controls, announce, reads } = await open();
  const { topic_id } = await write("docent");
  let posting: Promise<void> | undefined;
  controls.beforeRequest = (call) => void (isRead(call) && (posting ??= announce("post_created")));
  await announce("topic_created");
  await stage.awaitPosts(topic_id);
  await posting;
  expect(reads()).toHaveLength(1);
});

test.each(["docent", "bob"])("a PM to %s costs no read for a late announcement", async (to) => {
  const { announce, reads } = await open();
  await write(to);
  await announce("post_created");
  await stage.server.docent.replies.idle();
  // For this long, the first read would serve both.
  await sleep(2100);
  await announce("topic_created");
  await stage.settle();
  expect(reads()).toHaveLength(1);
});

test("a read ahead that fails is made again for the post", async () => {
  const { controls, announce, reads } = await open();
  const { topic_id } = await write("docent");
  controls.beforeRequest = (call) =>
    isRead(call) && reads().length === 1 ? new Response("", { status: 502 }) : undefined;
  await announce("topic_created");
  await stage.until(async () => {
    await announce("post_created");
    return reads().length > 1;
  });
  expect(await stage.awaitPosts(topic_id)).toHaveLength(1);
});

test("nothing is read ahead while PMs are off, or with calls that replies need", async () => {
  const { announce, reads } = await open({
    settings: { replies: { privateMessages: false } },
    environment: { DOCENT_KEYED_CALLS_PER_MINUTE: "60" },
  });
  const { settings, forum } = stage.server.docent;
  await write("docent");
  await announce("topic_created");

  await settings.update({ replies: { privateMessages: true } });
  while (forum.keyedBudget.room("typing") > 0) await forum.keyedBudget.take("reply");
  await write("bob");
  await announce("topic_created");
  await stage.forum.ok("GET", "/site.json");
  expect(reads()).toEqual([]);
});
