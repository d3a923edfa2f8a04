import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { allEvents } from "../support/docent";
import {
  changeSiteSettings,
  createCategory,
  createGroup,
  createPost,
  createPrivateMessage,
  createTopic,
  type Json,
} from "../support/forum";
import { openStage, rareWord, type Stage } from "../support/scene";

let stage: Stage;
let at: string;
const word = rareWord();

beforeAll(async () => {
  stage = await openStage();
  at = `@${stage.bot.username}`;
  await createTopic(stage.forum, {
    as: "admin",
    title: `All about the ${word} device`,
    raw: `The ${word} needs oil.`,
  });
  await stage.awaitIndexed(word);
});
beforeEach(() => stage.model.reply(() => "It needs oil [1]."));
afterAll(() => stage.forum.close());

const reply = (to: Json, as: string, raw: string, fields: object = {}) =>
  createPost(stage.forum, { as, raw, topic_id: to.topic_id, ...fields });
const update = (replies: object) => stage.server.docent.settings.update({ replies });

describe("in a topic", () => {
  test("it answers a mention, follows one person, goes quiet with two, and answers a reply", async () => {
    stage.model.reply(
      () => "alice, it needs oil [1]. Ask @moderators or see https://example.com/made-up.",
    );
    const topic = await createTopic(stage.forum, {
      raw: `Please ${at.toUpperCase()}, what about the ${word}?`,
    });
    const [first] = await stage.awaitPosts(topic.topic_id);
    expect(first.cooked).toMatch(/<a [^>]*href="[^"]*\/t\/\d+\/1"[^>]*>\[1\]<\/a>/);
    expect(first.cooked).toContain(`All about the ${word} device`);
    expect(first.cooked).toContain("Written by AI");
    expect(first.raw).toMatch(/^@alice, /);
    expect(first.raw).not.toMatch(/@moderators|made-up/);

    await reply(topic, "alice", "And how often is that needed?");
    await stage.awaitPosts(topic.topic_id, 2);
    expect(stage.prompts().at(-1)).toContain(`alice: Please`);
    expect(stage.prompts().at(-1)).not.toContain("Written by AI");

    await reply(topic, "bob", "I was wondering about that too.");
    await reply(topic, "alice", "Good to know that I am not alone.");
    await stage.settle();
    expect(await stage.botPosts(topic.topic_id)).toHaveLength(2);

    const question = await reply(topic, "bob", "Which oil?", {
      reply_to_post_number: first.post_number,
    });
    const posts = await stage.awaitPosts(topic.topic_id, 3);
    expect(posts[2].reply_to_post_number).toBe(question.post_number);
  });

  test("it ignores a mention in a quote, code or a longer name, until an edit adds a real one", async () => {
    const raw = `> ${at} summarise\nThanks. \`${at}\` and ${at}-dev and me${at}.example`;
    const topic = await createTopic(stage.forum, { as: "admin", raw });
    await stage.settle();
    expect(await stage.botPosts(topic.topic_id)).toEqual([]);

    const edit = (text: string) =>
      stage.forum.ok("PUT", `/posts/${topic.id}.json`, {
        as: "admin",
        body: { post: { raw: text } },
      });
    await edit(`${raw}\n\n${at} what do you think?`);
    await stage.awaitPosts(topic.topic_id);
    await edit(`${raw}\n\n${at} what do you think of it?`);
    await stage.settle();
    expect(await stage.botPosts(topic.topic_id)).toHaveLength(1);
  });

  test("it can be muted and unmuted, with no model call", async () => {
    const before = stage.model.requests.length;
    const topic = await createTopic(stage.forum, { raw: `${at} please stop replying!` });
    expect((await stage.awaitPosts(topic.topic_id))[0].raw).toContain("stay quiet");
    await reply(topic, "bob", `${at} are you there?`);
    await stage.settle();
    await reply(topic, "alice", `${at} unmute`);
    expect((await stage.awaitPosts(topic.topic_id, 2))[1].raw).toContain("answer here again");
    expect(stage.model.requests).toHaveLength(before);
  });

  test("a whisper is answered with a whisper, and never read for a public answer", async () => {
    const group = await createGroup(stage.forum, { members: [stage.bot.username] });
    await changeSiteSettings(stage.forum, { whispers_allowed_groups: `3|${group.id}` });
    const topic = await createTopic(stage.forum);
    await reply(topic, "admin", `${at} is this member HUSH-HUSH?`, { whisper: "true" });
    expect(await stage.awaitPosts(topic.topic_id)).toMatchObject([{ post_type: 4 }]);

    await reply(topic, "alice", `${at} what was said here?`);
    expect((await stage.awaitPosts(topic.topic_id, 2))[1].post_type).toBe(1);
    expect(stage.prompts().at(-1)).not.toContain("HUSH-HUSH");

    const category = await createCategory(stage.forum);
    await update({ autoReply: { [category.id]: { mode: "whisper" } } });
    const fresh = await createTopic(stage.forum, { categoryId: category.id });
    expect(await stage.awaitPosts(fresh.topic_id)).toMatchObject([{ post_type: 4 }]);
  });
});

describe("in a PM", () => {
  test("it needs no mention, and streams to the participants alone", async () => {
    const [alice, bob] = [await stage.panelOf("alice"), await stage.panelOf("bob")];
    stage.model.reply(() => ({ text: "One two three four five six.", tokensPerSecond: 3 }));
    const message = await createPrivateMessage(stage.forum, { to: [stage.bot.username] });
    const outsider = allEvents(bob.send("GET", `/topics/${message.topic_id}/live`));
    const watch = () => allEvents(alice.send("GET", `/topics/${message.topic_id}/live`));
    const events = await stage.until(async () => watch().then((seen) => seen.length > 1 && seen));

    const [post] = await stage.awaitPosts(message.topic_id);
    const shown = events.map((event) => event.answer ?? event.delta ?? "").join("");
    expect(shown).toBe("One two three four five six.");
    expect(events.at(-1)).toEqual({
      type: "posted",
      postId: post.id,
      postNumber: post.post_number,
    });
    expect(await outsider).toEqual([{ type: "idle" }]);
  });

  test("between two members it speaks only when spoken to", async () => {
    const message = await createPrivateMessage(stage.forum, { to: ["bob", stage.bot.username] });
    await reply(message, "bob", "Shall we say Friday?", { reply_to_post_number: 1 });
    await stage.settle();
    expect(await stage.botPosts(message.topic_id)).toEqual([]);
    await reply(message, "bob", `${at} which day did I suggest?`);
    await stage.awaitPosts(message.topic_id);
    expect(stage.prompts().at(-1)).toContain("bob: Shall we say Friday?");
  });

  test("the button opens one with a greeting, which the bot titles once", async () => {
    await stage.server.docent.settings.update({ panel: { opens: "pm", greeting: "Ahoy there!" } });
    const bob = await stage.panelOf("bob");
    const opened = await Promise.all([
      bob.call("POST", "/quick-chat"),
      bob.call("POST", "/quick-chat"),
    ]);
    expect(opened[0].body).toEqual(opened[1].body);
    const topic = { topic_id: Number(opened[0].body.path.split("/").pop()) };
    expect((await stage.botPosts(topic.topic_id))[0].cooked).toContain("Ahoy there!");

    const isTitling = (prompt: string) => prompt.startsWith("Write a title");
    stage.model.reply(({ messages }) =>
      isTitling(messages[0]!.content) ? '"Oiling the device"' : "Use oil.",
    );
    await reply(topic, "bob", "How do I oil it?");
    const titleOf = async () =>
      (await stage.forum.ok("GET", `/t/${topic.topic_id}.json`, { as: "admin" })).title;
    await stage.until(async () => (await titleOf()) === "Oiling the device");
    await reply(topic, "bob", "And after that?");
    await stage.awaitPosts(topic.topic_id, 3);
    await stage.settle();
    expect(stage.prompts().filter(isTitling)).toHaveLength(1);
  });

  test("it hands over to staff once, with a transcript, and then stays out", async () => {
    const group = await createGroup(stage.forum, { members: ["admin"] });
    await update({ handOver: { groups: [group.name] } });
    const message = await createPrivateMessage(stage.forum, {
      to: [stage.bot.username],
      raw: "My invoice is wrong, @here.",
    });
    await stage.awaitPosts(message.topic_id);
    stage.model.reply(() => "The member has a billing problem.");
    await reply(message, "alice", "Talk to a human, please");
    const link = (await stage.awaitPosts(message.topic_id, 2))[1].raw;
    const handedId = Number(/\/t\/(\d+)/.exec(link)?.[1]);

    const handed = await stage.forum.ok("GET", `/t/${handedId}.json`, { as: "admin" });
    expect(handed.details.allowed_groups).toMatchObject([{ name: group.name }]);
    expect(handed.post_stream.posts[0].cooked).toMatch(/billing problem[^]*My invoice is wrong/);
    expect(handed.post_stream.posts[0].cooked).not.toContain("@here");

    await reply(message, "alice", "Hello? Anyone there?");
    await reply({ topic_id: handedId }, "alice", `${at} are you still there?`);
    await stage.settle();
    expect(await stage.botPosts(message.topic_id)).toHaveLength(2);
    expect(await stage.botPosts(handedId)).toHaveLength(1);

    const alice = await stage.panelOf("alice");
    const { conversationId } = await alice.ask("One more thing");
    const again = await alice.call("POST", `/conversations/${conversationId}/handover`);
    expect(again.body.error).toMatchObject({
      code: "hand_over_cooling",
      retryAt: expect.any(String),
    });
  });
});

test("a category's new topics get its prompt, by default only with a source, whatever the author's tier", async () => {
  const [sourced, always] = [await createCategory(stage.forum), await createCategory(stage.forum)];
  await stage.server.docent.settings.update({
    access: { low: { groups: [] } },
    replies: {
      autoReply: {
        [sourced.id]: {},
        [always.id]: { mode: "always", prompt: "Welcome me warmly." },
      },
    },
  });
  const unknown = rareWord();
  const unanswerable = await createTopic(stage.forum, {
    categoryId: sourced.id,
    title: `${unknown} ${rareWord()}`,
    raw: `${unknown}?`,
  });
  const answerable = await createTopic(stage.forum, {
    categoryId: sourced.id,
    title: `My ${word} device squeaks`,
    raw: `Does the ${word} need oil?`,
  });
  await stage.awaitPosts(answerable.topic_id);
  const hello = await createTopic(stage.forum, { categoryId: always.id, raw: "Hello everyone" });
  const [welcome] = await stage.awaitPosts(hello.topic_id);
  expect(stage.prompts().at(-1)).toMatch(/Hello everyone\s+Welcome me warmly/);
  expect(welcome.raw).not.toContain("Welcome me warmly");

  await reply(hello, "alice", `${at} I have no access, have I?`);
  await stage.settle();
  expect(await stage.botPosts(hello.topic_id)).toHaveLength(1);
  expect(await stage.botPosts(unanswerable.topic_id)).toEqual([]);
  await stage.server.docent.settings.update({ access: { low: { groups: ["everyone"] } } });
});

test("what was written while the server was down is answered once when it is back", async () => {
  await stage.server.stop();
  const topic = await createTopic(stage.forum, { raw: `${at} are you up?` });
  const message = await createPrivateMessage(stage.forum, { to: [stage.bot.username] });
  await stage.server.restart();
  await Promise.all([stage.awaitPosts(topic.topic_id), stage.awaitPosts(message.topic_id)]);
  await stage.settle();
  expect(await stage.botPosts(topic.topic_id)).toHaveLength(1);
  expect(await stage.botPosts(message.topic_id)).toHaveLength(1);
});
