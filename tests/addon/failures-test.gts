import { clearRender, click, fillIn, find, settled, waitFor, waitUntil } from "@ember/test-helpers";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import {
  answers,
  ask,
  delivered,
  FakeServer,
  memoryStorage,
  openPanel,
} from "../../addon/test-support/index";
import { questions, renderChat, renderOpenChat, routes } from "./support.gts";

const INPUT = ".docent-composer__input";
const patiently = { timeout: 15_000 };

module("Failures", (hooks) => {
  setupRenderingTest(hooks);

  test("an empty or oversized question is explained, kept and not sent", async (assert) => {
    const { server } = await renderOpenChat({ session: { maxQuestionLength: 5 } });
    await ask("  ");
    assert.dom("[role=alert]").hasText("Write a question first.");
    await ask("Too long");
    assert.dom("[role=alert]").hasText("A question can have 5 characters. Shorten yours by 3.");
    assert.dom(INPUT).hasValue("Too long");
    assert.deepEqual(questions(server), []);
  });

  test("a refused question goes back into the input, with the time of the reset", async (assert) => {
    const { server } = await renderOpenChat();
    server.nextProblem = { code: "quota_spent", message: "No more.", retryAt: "2031-05-15T12:00Z" };
    await ask("How?");
    assert.dom("[role=alert]").hasText(/No more\.\s+Available again: \u2068May 1\d, 2031/);
    assert.dom(INPUT).hasValue("How?");
    assert.dom(".docent-exchange").doesNotExist();
  });

  test("an expired token is renewed unnoticed", async (assert) => {
    const { server } = await renderOpenChat();
    server.nextProblem = { code: "unauthorized", message: "Expired." };
    await ask("How?");
    assert.deepEqual(routes(server).slice(2), [
      "POST exchanges",
      "POST session/request",
      "POST session",
      "POST exchanges",
    ]);
    assert.dom(".docent-notice").doesNotExist();
  });

  test("a question that cannot get through is kept, and sending it again asks once", async (assert) => {
    const { server } = await renderOpenChat();
    server.isDown = true;
    await ask("How?");
    await fillIn(INPUT, "");
    await waitFor("[role=alert]", patiently);
    assert.dom("[role=alert]").includesText("cannot be reached");
    assert.dom(INPUT).hasValue("How?");
    server.isDown = false;
    await click(".docent-composer__send");
    assert.strictEqual(new Set(questions(server).map(({ id }) => id)).size, 1);
    assert.dom(".docent-exchange").exists({ count: 1 });
  });

  test("a provider's failure shows on its answer, which is kept", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    server.answer.write("Partly");
    server.answer.fail({ code: "stream_cut", message: "Cut off." });
    await delivered();
    assert.dom(".docent-exchange.is-failed").includesText("Partly Cut off. Try again");
    assert.dom("[role=status]").hasText("Cut off.");
    await click(".docent-notice__retry");
    assert.dom(".docent-exchange.is-streaming").exists({ count: 1 });
  });

  test("a stream that arrives byte by byte reads the same", async (assert) => {
    const server = new FakeServer();
    server.onQuestion = (answer) => (
      answer.write("你好\n\n"),
      answer.write("data: 世界"),
      answer.finish()
    );
    const fetch = async (address, options) => {
      const bytes = await (await server.fetch(address, options)).bytes();
      const start = (stream) => (
        bytes.forEach((byte) => stream.enqueue(Uint8Array.of(byte))),
        stream.close()
      );
      return new Response(new ReadableStream({ start }));
    };
    await renderOpenChat({ server, host: { fetch } });
    await ask("How?");
    await waitFor(".docent-exchange.is-done");
    assert.deepEqual(answers(), ["你好data: 世界"]);
    assert.strictEqual(server.requests.length, 3);
  });

  test("a dropped connection resumes by itself", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    server.answer.write("One");
    await delivered();
    server.isDown = true;
    server.answer.drop();
    server.answer.write(" two");
    await waitFor(".docent-typing");
    assert.dom(".docent-answer").hasText("One Reconnecting");
    server.isDown = false;
    await waitUntil(() => answers()[0] === "One two", patiently);
    server.answer.write(" three");
    server.answer.finish();
    await delivered();
    assert.deepEqual(answers(), ["One two three"]);
    assert.strictEqual(questions(server).length, 1);
  });

  test("a reload reopens the panel, resumes the answer and keeps the draft", async (assert) => {
    const host = { storage: memoryStorage() };
    const { server } = await renderOpenChat({ host });
    await ask("How?");
    server.answer.write("One");
    await fillIn(INPUT, "Next");
    await clearRender();

    await renderChat({ server, host });
    server.answer.write(" two");
    await delivered();
    assert.deepEqual(answers(), ["One two"]);
    assert.dom(INPUT).hasValue("Next").isNotFocused();
  });

  test("a reload before the server's first reply neither loses nor doubles the question", async (assert) => {
    const server = new FakeServer();
    const storage = memoryStorage();
    const fetch = async (address, options) => {
      const reply = await server.fetch(address, options);
      return String(address).includes("exchanges") ? new Response(new ReadableStream()) : reply;
    };
    await renderOpenChat({ server, host: { storage, fetch } });
    await ask("How?");
    await clearRender();

    await renderChat({ server, host: { storage } });
    await delivered();
    assert.dom(".docent-exchange__question").exists({ count: 1 }).hasText("How?");
    assert.strictEqual(server.conversations.flatMap(({ exchanges }) => exchanges).length, 1);
  });

  test("the next member in this browser gets nothing of the last one's", async (assert) => {
    const storage = memoryStorage();
    const { docent } = await renderOpenChat({ host: { storage } });
    await ask("A private question");
    await fillIn(INPUT, "A private draft");
    docent.setButtonHidden(true);
    await clearRender();

    const member = { id: 2, username: "bob", admin: false };
    const { server } = await renderChat({ session: { member }, host: { storage } });
    assert.strictEqual(storage("tab").getItem("docent:tab"), null);
    await openPanel();
    assert.dom(INPUT).hasValue("");
    assert.strictEqual(server.requests.length, 2);
  });

  test("a page left open hides its conversation once someone else has logged in", async (assert) => {
    const { server } = await renderOpenChat();
    server.onQuestion = (answer) => answer.finish();
    await ask("A private question");
    await delivered();
    server.session.member = { id: 2, username: "bob", admin: false };
    server.nextProblem = { code: "unauthorized", message: "Ended." };
    await ask("Another");
    assert.dom(".docent-panel").includesText("reload this page").doesNotIncludeText("private");
    assert.strictEqual(server.conversations[0].exchanges.length, 1);
  });

  test("a conversation that is gone, or not the member's, gives way to a new one", async (assert) => {
    const { docent, server } = await renderOpenChat();
    docent.panel.switchTo(crypto.randomUUID());
    await settled();
    assert.dom("[role=alert]").hasText("That no longer exists.");
    await ask("How?");
    assert.strictEqual(questions(server)[0].conversationId, undefined);
  });

  test("without storage or the renderer, answers still show", async (assert) => {
    const storage = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    const loadDeferred = () => Promise.reject(new TypeError("Failed to fetch"));
    const { server } = await renderOpenChat({ host: { storage, loadDeferred } });
    await ask("How?");
    server.answer.write("<b>So</b>");
    await delivered();
    assert.strictEqual(find(".docent-markdown.is-plain").textContent, "<b>So</b>");
  });

  test("opened while the server is down, the panel offers another try", async (assert) => {
    const { docent, server } = await renderChat({
      server: Object.assign(new FakeServer(), { isDown: true }),
    });
    await docent.open({ question: "How?", send: true });
    await settled();
    server.isDown = false;
    await click(".docent-notice__retry");
    assert.dom(INPUT).hasValue("How?");
  });
});
