import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { Inbox } from "../../server/replies/inbox";
import { engine } from "../support/database";
import { allEvents, eventsOf, type PanelClient, signInTo } from "../support/docent";
import { createPost, createPrivateMessage, createTopic, type Json } from "../support/forum";
import { openStage, rareWord, type Stage } from "../support/scene";

let stage: Stage;
beforeAll(async () => {
  stage = await openStage();
});
afterAll(() => stage.forum.close());

const WORDS = Array.from({ length: 60 }, (_, index) => `word${index}`).join(" ");
const textOf = (events: Json[]) =>
  (events[0].exchange ?? events[0]).answer + events.map((event) => event.delta ?? "").join("");

/** Resolves with the first word, and reads on. */
async function begin(client: PanelClient, fields: object = {}) {
  const id = randomUUID();
  const events: Json[] = [];
  const response = await client.send("POST", "/exchanges", { id, text: "Hello?", ...fields });
  const ended = (async () => {
    for await (const event of eventsOf(response)) events.push(event);
    return events.at(-1).exchange;
  })();
  await stage.until(() => events.some(({ type }) => type === "text"));
  return { id, conversationId: events[0].exchange.conversationId, ended };
}

describe.runIf(engine === "postgres")("with a second process", () => {
  let second: Awaited<ReturnType<Stage["server"]["another"]>>;
  let here: PanelClient, there: PanelClient;
  beforeAll(async () => {
    second = await stage.server.another();
    here = await stage.panelOf("alice");
    there = await signInTo(second.url, await stage.sessionOf("alice"));
  });
  afterAll(() => second.close());

  test("an answer is followed there, by its asker alone, and is not asked twice", async () => {
    stage.model.reply(() => ({ text: WORDS, tokensPerSecond: 15 }));
    const bob = await signInTo(second.url, await stage.sessionOf("bob"));
    const before = stage.model.requests.length;
    const { id, conversationId } = await begin(here);
    const followed = allEvents(there.send("POST", "/exchanges", { id, text: "Hello?" }));
    expect((await bob.call("GET", `/exchanges/${id}/events`)).status).toBe(404);
    await expect(there.ask("More", { conversationId })).rejects.toThrow("busy");
    const events = await followed;
    expect([events[0].exchange.status, textOf(events)]).toEqual(["streaming", WORDS]);
    expect(events.at(-1).exchange.status).toBe("done");
    expect(stage.model.requests).toHaveLength(before + 1);
  });

  test("an answer is stopped there, and its conversation deleted", async () => {
    stage.model.reply(() => ({ text: "Begun and then ", then: "stall" }));
    const stopped = await begin(here);
    await there.call("POST", `/exchanges/${stopped.id}/stop`);
    expect((await stopped.ended).status).toBe("stopped");

    const { conversationId, ended } = await begin(here);
    await there.call("DELETE", `/conversations/${conversationId}`);
    await ended;
    expect((await here.call("GET", `/conversations/${conversationId}`)).status).toBe(404);
  });

  test("a reply is posted once, and streams in both to its readers alone", async () => {
    stage.model.reply(() => ({ text: WORDS, tokensPerSecond: 15 }));
    const bob = await signInTo(second.url, await stage.sessionOf("bob"));
    const before = stage.model.requests.length;
    const { topic_id } = await createPrivateMessage(stage.forum, { to: [stage.bot.username] });
    await stage.until(() => stage.model.requests.length > before);
    const [first, other, stranger] = await Promise.all(
      [here, there, bob].map((it) => allEvents(it.send("GET", `/topics/${topic_id}/live`))),
    );
    expect([textOf(first!), textOf(other!)]).toEqual([WORDS, WORDS]);
    expect([other!.at(-1).type, stranger]).toEqual(["posted", [{ type: "idle" }]]);
    await second.docent.replies.catchUp();
    await Promise.all([second.docent.replies.idle(), stage.settle()]);
    expect(await stage.botPosts(topic_id)).toHaveLength(1);
  });

  test("a webhook to one takes a topic out of the other's answers", async () => {
    stage.model.reply(() => "See [1].");
    const word = rareWord();
    const { topic_id } = await createTopic(stage.forum, { raw: `All about the ${word}.` });
    await stage.awaitIndexed(word);
    expect((await there.ask(word)).sources).toHaveLength(1);
    const forgotten = vi.spyOn(second.docent.sightings, "forget");
    await stage.forum.ok("DELETE", `/t/${topic_id}.json`);
    await stage.until(() => forgotten.mock.calls.some(([id]) => id === topic_id));
    expect((await there.ask(word)).sources).toEqual([]);
  });

  test("a pasted picture is there for a follow-up", async () => {
    const pictures = [{ name: "dot.png", url: "data:image/png;base64,AAAA" }];
    const { conversationId } = await here.ask("What is this?", { pictures });
    const asked = vi.spyOn(second.docent.answers, "answer");
    await there.ask("And its colour?", { conversationId });
    expect(asked.mock.lastCall?.[0].attachments).toEqual(pictures);
  });

  test("a double click that reaches both hands over once, and leads to that PM twice", async () => {
    await stage.server.docent.settings.update({
      replies: { handOver: { groups: ["moderators"] } },
    });
    await second.docent.settings.reload();
    const { conversationId } = await here.ask("Is anyone there?");
    const clicks = await Promise.all(
      [here, there, here].map((it) => it.call("POST", `/conversations/${conversationId}/handover`)),
    );
    expect(clicks.map(({ status }) => status)).toEqual([200, 200, 200]);
    expect(new Set(clicks.map(({ body }) => body.path)).size).toBe(1);
  });

  test("an invitation that one hears of lets the other answer in that PM", async () => {
    const { topic_id } = await createPrivateMessage(stage.forum, { to: ["bob"] });
    const announce = (payload: Json) =>
      second.docent.replies.receive({
        type: "post",
        name: "post_created",
        payload: { ...payload, topic_archetype: "private_message" },
      });
    const raw = `@${stage.bot.username} what do you think?`;
    await announce({ ...(await createPost(stage.forum, { topic_id })), raw: "Between us" });
    const heard = vi.spyOn(stage.server.docent.replies, "receive");
    await stage.forum.ok("POST", `/t/${topic_id}/invite.json`, {
      as: "alice",
      body: { user: stage.bot.username },
    });
    await stage.until(() => heard.mock.calls.some(([it]) => (it.payload as Json).post_type === 3));
    stage.server.dropWebhooks = true;
    const post = await createPost(stage.forum, { topic_id, raw });
    const inbox = new Inbox(second.docent.store, second.docent.quotas);
    await vi.waitFor(async () => {
      await announce({ ...post, raw });
      expect(await inbox.entry(`post:${post.id}`)).toBeDefined();
    }, 20_000);
    stage.server.dropWebhooks = false;
    await stage.awaitPosts(topic_id);
  });

  test("the forum's rate limit is one budget", async () => {
    const budgets = [stage.server.docent, second.docent].map(({ forum }) => forum.chatBudget);
    const takes = Array.from({ length: 40 }, (_, index) =>
      budgets[index % 2]!.take("reply", AbortSignal.timeout(3000)),
    );
    const taken = (await Promise.allSettled(takes)).filter((it) => it.status === "fulfilled");
    expect(taken).toHaveLength(30);
  });
});

test("a server that is closing finishes its answers, and takes no more", async () => {
  stage.model.reply(() => ({ text: WORDS, tokensPerSecond: 30 }));
  const alice = await stage.panelOf("alice");
  const { ended } = await begin(alice);
  const closed = stage.server.docent.close(20_000);
  expect((await fetch(`${stage.server.url}/ready`)).status).toBe(503);
  await expect(alice.ask("One more")).rejects.toThrow("503");
  expect(await ended).toMatchObject({ status: "done", answer: WORDS });
  await closed;
});
