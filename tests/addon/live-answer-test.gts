import { render, waitUntil } from "@ember/test-helpers";
import { tracked } from "@glimmer/tracking";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import LiveAnswer from "../../addon/components/live-answer.gts";
import { answers, delivered, fakeDocent, FakeServer } from "../../addon/test-support/index";
import { routes } from "./support.gts";

class Topic {
  @tracked id = 7;
  @tracked lastPostNumber = 1;
  @tracked expected = false;
}

const draft = (answer) => ({ type: "draft", answer, sources: [], whisper: false });

async function renderTopic(host) {
  const server = new FakeServer();
  const docent = fakeDocent(server, host);
  const topic = new Topic();
  const posted = [];
  const onPosted = ({ postId }) => posted.push(postId);
  await render(
    <template>
      <LiveAnswer
        @docent={{docent}}
        @topicId={{topic.id}}
        @lastPostNumber={{topic.lastPostNumber}}
        @expected={{topic.expected}}
        @onPosted={{onPosted}}
      />
    </template>,
  );
  const change = (changes) => (Object.assign(topic, changes), delivered());
  const send = (event) => (server.live.send(event), delivered());
  const streams = () => routes(server).filter((route) => route.endsWith("live"));
  return { server, change, send, streams, posted };
}

module("LiveAnswer", (hooks) => {
  setupRenderingTest(hooks);

  test("a new post brings the draft, which gives way to the real post", async (assert) => {
    const { server, change, send, streams, posted } = await renderTopic();
    await change({ lastPostNumber: 2, expected: true });
    assert.dom(".docent-live-answer").doesNotExist();
    await send(draft("One"));
    await send({ type: "text", delta: " two" });
    await send({ type: "posted", postId: 30, postNumber: 3 });
    server.live.close();
    assert.deepEqual(answers(), ["One two"], "it stays until the post is on the page");
    assert.deepEqual(posted, [30]);

    await change({ lastPostNumber: 3 });
    assert.dom(".docent-live-answer").doesNotExist();
    await change({ lastPostNumber: 2 });
    assert.dom(".docent-live-answer").doesNotExist("deleting the post does not bring it back");
    assert.deepEqual(streams(), ["GET topics/7/live"]);
  });

  test("a dropped stream resumes, and a withdrawn answer goes", async (assert) => {
    const { server, change, send, streams } = await renderTopic();
    await change({ expected: true });
    await send({ ...draft("One"), whisper: true });
    assert.dom(".docent-live-answer.--whisper").includesText("Whisper");
    server.live.break();
    await waitUntil(() => streams().length === 2, { timeout: 10_000 });
    await delivered();
    await send(draft("One two"));
    assert.deepEqual(answers(), ["One two"]);
    await send({ type: "idle" });
    assert.dom(".docent-live-answer").doesNotExist();
  });

  test("a post that arrives during a fruitless wait is asked about again", async (assert) => {
    const { server, change, send, streams } = await renderTopic();
    await change({ lastPostNumber: 2, expected: true });
    await change({ lastPostNumber: 3 });
    assert.strictEqual(streams().length, 1);
    await send({ type: "idle" });
    server.live.close();
    await delivered();
    assert.strictEqual(streams().length, 2);
  });

  test("going to another topic ends the stream", async (assert) => {
    const { server, change, send, streams } = await renderTopic();
    await change({ lastPostNumber: 2, expected: true });
    await send(draft("One"));
    await change({ id: 8, lastPostNumber: 40, expected: false });
    assert.dom(".docent-live-answer").doesNotExist();
    assert.false(server.live.isOpen);
    assert.strictEqual(streams().length, 1);
  });

  test("posts that expect no answer cause no request", async (assert) => {
    const { change, streams } = await renderTopic();
    await change({ lastPostNumber: 2 });
    await change({ lastPostNumber: 3 });
    assert.deepEqual(streams(), []);
  });

  test("a visitor causes no request", async (assert) => {
    const { server, change } = await renderTopic({ memberId: null });
    await change({ lastPostNumber: 2, expected: true });
    assert.deepEqual(server.requests, []);
  });
});
