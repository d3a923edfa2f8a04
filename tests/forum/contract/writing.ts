import { expect, test } from "vitest";
import { createPost, unique } from "../../support/forum";
import { adminReply, adminTopic, bot, forum, member } from "./world";

const post = (as: string, body: object) => forum.api("POST", "/posts.json", { as, body });
const words = () => `These are enough words for a post, ${unique()}.`;

export function writing() {
  test("a reply comes back as a post, and the same request again makes no second one", async () => {
    const { topic_id } = await adminTopic();
    const body = { topic_id, raw: words(), reply_to_post_number: 1, skip_validations: true };
    const first = await post(bot.username, body);
    expect(first.body).toMatchObject({
      topic_id,
      post_number: 2,
      post_type: 1,
      reply_to_post_number: 1,
      user_id: bot.id,
      username: bot.username,
      trust_level: 4,
      staff: false,
      raw: body.raw,
      cooked: `<p>${body.raw}</p>`,
    });
    expect((await post(bot.username, body)).body.id).toBe(first.body.id);
  });

  test("short and long posts and short titles are refused", async () => {
    const { topic_id } = await adminTopic();
    const pm = { archetype: "private_message", target_recipients: bot.username };
    for (const body of [
      { topic_id, raw: "Too short" },
      { topic_id, raw: "word ".repeat(6500) },
      { title: "Short title", raw: words(), category: 4 },
      { ...pm, title: "Greetings", raw: "hi" },
    ]) {
      const reply = await post(member.username, body);
      expect(reply.status).toBe(422);
      expect(reply.body.errors[0]).toBeTypeOf("string");
    }
  });

  test("skipping validations lifts the rules on length and replies in a row", async () => {
    const { topic_id } = await adminTopic();
    for (const raw of ["One", "Two", "Three"]) {
      await createPost(forum, { as: bot.username, topic_id, raw });
    }
    expect((await post(bot.username, { topic_id, raw: words() })).status).toBe(422);
  });

  test("a whisper needs the right to whisper, and the text 'true'", async () => {
    const { topic_id } = await adminTopic();
    const whisper = (as: string, value: unknown) =>
      post(as, { topic_id, raw: words(), whisper: value, skip_validations: true });
    expect((await whisper(member.username, "true")).body.post_type).toBe(4);
    expect((await whisper(member.username, true)).body.post_type).toBe(1);
    expect((await whisper(bot.username, "true")).status).toBe(403);
  });

  test("a closed topic takes replies from trust level 4 only", async () => {
    const { topic_id } = await adminTopic();
    const body = { status: "closed", enabled: "true" };
    await forum.ok("PUT", `/t/${topic_id}/status.json`, { body });
    const reply = { topic_id, raw: words(), skip_validations: true };
    expect((await post(member.username, reply)).status).toBe(422);
    expect((await post(bot.username, reply)).status).toBe(200);
  });

  test("an edit of text that has changed meanwhile is a conflict", async () => {
    const { id, raw } = await adminReply(await adminTopic());
    const edit = (text: string) =>
      forum.api("PUT", `/posts/${id}.json`, { body: { post: { raw: text, original_text: raw } } });
    const edited = words();
    expect((await edit(edited)).body.post).toMatchObject({ id, raw: edited, version: 1 });
    expect((await edit(words())).status).toBe(409);
  });

  test("mentions in code stay text, and quotes name their post", async () => {
    const first = await adminTopic();
    const quote = `[quote="admin, post:1, topic:${first.topic_id}"]\nSome words\n[/quote]`;
    const { cooked } = await adminReply(first, { raw: `${quote}\n\n\`@bob\` <b>and</b> @alice` });
    expect(cooked).toContain(`data-username="admin" data-post="1" data-topic="${first.topic_id}"`);
    expect(cooked).toContain(
      '<code>@bob</code> <b>and</b> <a class="mention" href="/u/alice">@alice</a>',
    );
  });

  test("presence shows who is typing, and refuses with status 200", async () => {
    const channel = `/discourse-presence/reply/${(await adminTopic()).topic_id}`;
    const closed = `/discourse-presence/reply/${(await adminTopic({ categoryId: 3 })).topic_id}`;
    const update = (body: object) =>
      forum.ok("POST", "/presence/update.json", {
        as: bot.username,
        body: { client_id: "contract", ...body },
      });
    const present = async () =>
      (await forum.ok("GET", `/presence/get.json?channels[]=${channel}`))[channel].users;

    expect(await update({ present_channels: [channel, closed] })).toEqual({
      [channel]: true,
      [closed]: false,
    });
    expect(await present()).toMatchObject([{ username: bot.username }]);
    await update({ leave_channels: [channel] });
    expect(await present()).toEqual([]);
  });
}
