import {
  click,
  fillIn,
  find,
  focus,
  render,
  settled,
  triggerEvent,
  triggerKeyEvent,
  waitFor,
} from "@ember/test-helpers";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import AskAboutPost from "../../addon/components/ask-about-post.gts";
import Panel from "../../addon/components/panel.gts";
import QuickChat from "../../addon/components/quick-chat.gts";
import {
  answers,
  ask,
  delivered,
  fakeDocent,
  FakeServer,
  openPanel,
} from "../../addon/test-support/index";
import {
  fakeClipboard,
  questions,
  renderChat,
  renderOpenChat,
  routes,
  source,
} from "./support.gts";

const INPUT = ".docent-composer__input";

async function answerWith(server, text, sources = []) {
  server.answer.draw(sources);
  server.answer.write(text);
  server.answer.finish();
  await delivered();
}

module("Panel", (hooks) => {
  setupRenderingTest(hooks);
  const copied = fakeClipboard(hooks);

  test("the empty state says what it is, who gets the text and who can read it", async (assert) => {
    const session = { provider: "Acme", starters: ["Why?"], greeting: "**Hello**" };
    const { server } = await renderOpenChat({ session });
    assert.dom(".docent-welcome strong").hasText("Hello");
    assert
      .dom(".docent-panel")
      .includesText("made by AI")
      .includesText("sent to Acme")
      .includesText("admins can read");
    assert.strictEqual(server.requests.length, 2);
    await click(".docent-welcome__starter");
    assert.strictEqual(questions(server)[0].text, "Why?");
  });

  test("an answer streams in, is cited, and is announced once", async (assert) => {
    const { server, visited } = await renderOpenChat();
    await ask("How?");
    assert.dom(INPUT).hasValue("");
    server.answer.show({ kind: "searching", detail: "backups" });
    await delivered();
    assert.dom(".docent-typing").hasText("Searching the forum backups");

    server.answer.draw([source(1, { cited: false }), source(2)]);
    server.answer.write("Like **th");
    await delivered();
    assert.deepEqual(answers(), ["Like th"]);
    assert.dom(".docent-typing").doesNotExist();
    assert.dom("[role=log]").hasAria("live", "off");
    assert.dom("[role=status]").hasText("Writing an answer.");

    server.answer.write("is**[2].");
    server.answer.finish();
    await delivered();
    assert.dom("[role=status]").hasText("Like this.");
    assert.dom(".docent-sources > ul").hasText("2Title 2");
    assert.dom(".docent-sources__more").includesText("Title 1");

    await click("a.docent-citation");
    assert.deepEqual(visited, ["/t/topic/2"]);
    assert.dom(".docent-panel").exists();

    await ask("And then?");
    assert.strictEqual(questions(server)[1].conversationId, server.conversations[0].id);
  });

  test("sources that are not cited are listed as related posts", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    await answerWith(server, "So.", [
      source(1, { cited: false, title: "<b>x</b>", url: "javascript:alert(1)" }),
    ]);
    assert.dom(".docent-sources").hasText("Related posts 1<b>x</b>");
    assert.dom(".docent-sources__link").doesNotHaveAttribute("href");
  });

  test("of many related posts, the first four are in view and the rest folded", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    await answerWith(
      server,
      "So.",
      [1, 2, 3, 4, 5, 6].map((number) => source(number, { cited: false })),
    );
    assert.dom(".docent-sources > ul > li").exists({ count: 4 });
    assert.dom(".docent-sources__more").hasText("More related posts (2) 5Title 5 6Title 6");
  });

  test("a citation previews its source until Escape, which leaves the panel open", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    await answerWith(server, "So [1].", [source(1)]);
    await triggerEvent("a.docent-citation", "pointerover");
    assert.dom(".docent-preview:popover-open").hasText("Title 1Excerpt 1");
    await triggerKeyEvent(INPUT, "keydown", "Escape");
    assert.dom(".docent-preview").doesNotExist();
    assert.dom(".docent-panel").exists();
  });

  test("answers and code can be copied, and code is highlighted", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    const text = "So [1]:\n\n```js\nconst a = 1;\n```";
    await answerWith(server, text, [source(1)]);
    await waitFor(".hljs-keyword", { timeout: 10_000 });
    await click(".docent-code__copy");
    await click(".docent-exchange__copy");
    assert.deepEqual(copied, ["const a = 1;", `${text}\n\n[1]: ${source(1).url}`]);
    assert.dom(".docent-code__copy").hasText("Copied");
  });

  test("stop keeps the partial answer, and retry does not repeat the question", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    server.answer.write("Partly");
    await fillIn(INPUT, "Next");
    await triggerKeyEvent(INPUT, "keydown", "Enter");
    await click(".docent-composer__stop");
    await delivered();
    assert.dom(".docent-exchange.is-stopped").includesText("Partly");

    await click(".docent-exchange__retry");
    await answerWith(server, "Wholly");
    assert.deepEqual(answers(), ["Wholly"]);
    assert.dom(INPUT).hasValue("Next");
    assert.deepEqual(routes(server).slice(2), [
      "POST exchanges",
      "POST exchanges/:id/stop",
      "POST exchanges/:id/retry",
    ]);
  });

  test("Enter sends, but not with Shift or during composition", async (assert) => {
    const { server } = await renderOpenChat();
    await fillIn(INPUT, "nihao");
    for (const key of ["Enter", "Escape"]) {
      for (const init of [{ isComposing: true }, { keyCode: 229 }]) {
        find(INPUT).dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, ...init }));
      }
    }
    await triggerKeyEvent(INPUT, "keydown", "Enter", { shiftKey: true });
    assert.strictEqual(questions(server).length, 0);
    await triggerKeyEvent(INPUT, "keydown", "Enter");
    assert.strictEqual(questions(server).length, 1);
  });

  test("a question carries the topic on screen, or the post that was picked", async (assert) => {
    const server = new FakeServer();
    server.onQuestion = (answer) => answer.finish();
    const docent = fakeDocent(server, { currentTopicId: () => 7 });
    await render(
      <template>
        <AskAboutPost @docent={{docent}} @topicId={{7}} @postNumber={{3}} /><Panel
          @docent={{docent}}
        />
      </template>,
    );
    await click(".docent-ask-about-post");
    assert.dom(".docent-panel__subject").hasText("About post 3");
    await fillIn(INPUT, "Mea");
    await ask("Meaning?");
    assert.deepEqual(routes(server).slice(2), ["POST topics/7/prepare", "POST exchanges"]);
    await delivered();
    await click(".docent-panel__new");
    await click(".docent-welcome__starter");
    assert.deepEqual(
      questions(server).map(({ text, topicId, postNumber }) => [text, topicId, postNumber]),
      [
        ["Meaning?", 7, 3],
        ["Summarise this topic", 7, undefined],
      ],
    );
  });

  test("earlier conversations can be listed, reopened and deleted", async (assert) => {
    const { server } = await renderOpenChat();
    server.addConversation([{ question: "Old", answer: "Older answer" }]);
    await click(".docent-panel__history");
    await click(".docent-history__open");
    assert.deepEqual(answers(), ["Older answer"]);
    assert.dom(INPUT).isFocused();

    await click(".docent-panel__history");
    await click(".docent-history__delete");
    await click(".docent-confirm__cancel");
    assert.dom(".docent-history__open").isFocused();
    await click(".docent-history__delete");
    await click(".docent-confirm__accept");
    assert.deepEqual(server.conversations, []);
    assert.dom(".docent-history__empty").exists();
    await click(".docent-panel__history");
    assert.dom(".docent-welcome").exists();
  });

  test("what is left of the quota is kept current, and stands out when low", async (assert) => {
    const quota = { unit: "questions", limit: 50, left: 6, resetsAt: "2031-05-15T12:00Z" };
    const { server } = await renderOpenChat({ session: { quota } });
    assert.dom(".docent-panel__quota:not(.is-low)").hasText(/left: 6\. Resets \u2068May 1\d, 2031/);
    await ask("How?");
    quota.left = 5;
    await answerWith(server, "So.");
    assert.dom(".docent-panel__quota.is-low").includesText("left: 5");
  });

  test("a thumb can be given, changed and taken back", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    await answerWith(server, "So.");
    await click("[title=Helpful]");
    await click("[title='Not helpful']");
    assert
      .dom(".docent-exchange [aria-pressed=true]")
      .exists({ count: 1 })
      .hasAria("label", "Not helpful");
    await click("[title='Not helpful']");
    assert.deepEqual(
      server.requests.slice(-3).map(({ body }) => body.rating),
      [1, -1, null],
    );
    server.isDown = true;
    await click("[title=Helpful]");
    assert.dom(".docent-exchange [aria-pressed=true]").doesNotExist();
    assert.dom("[role=alert]").includesText("cannot be reached");
  });

  test("handing over asks first, then goes to the message", async (assert) => {
    const { server, visited } = await renderOpenChat({ session: { canHandOver: true } });
    await ask("How?");
    await answerWith(server, "So.");
    await click(".docent-exchange__hand-over");
    assert.deepEqual(visited, []);
    await click(".docent-confirm__accept");
    assert.strictEqual(routes(server).at(-1), "POST conversations/:id/handover");
    assert.deepEqual(visited, ["/t/message/1"]);
  });

  test("a script can fill in a question or ask it", async (assert) => {
    const { docent, server } = await renderChat();
    server.onQuestion = (answer) => answer.finish();
    await docent.open({ question: "Filled in" });
    await docent.open({ question: "Asked", send: true });
    await settled();
    assert.dom(INPUT).hasValue("Filled in");
    assert.deepEqual(
      questions(server).map(({ text }) => text),
      ["Asked"],
    );
  });

  test("named blocks and outlets add to the panel", async (assert) => {
    const server = new FakeServer();
    const Outlet = <template>
      <i class={{@name}}>{{@outletArgs.exchange.answer}}</i>
    </template>;
    const docent = fakeDocent(server, { Outlet });
    await render(
      <template>
        <QuickChat @docent={{docent}}>
          <:header><u>header</u></:header>
          <:welcome><u>welcome</u></:welcome>
          <:actions as |exchange|><u>{{exchange.question}}</u></:actions>
          <:footer><u>footer</u></:footer>
        </QuickChat>
      </template>,
    );
    await openPanel();
    assert.dom("u").exists({ count: 3 });
    assert
      .dom("i.docent-panel-header, i.docent-welcome-content, i.docent-panel-footer")
      .exists({ count: 3 });
    await ask("How?");
    await focus(INPUT);
    await answerWith(server, "So.");
    assert.dom(".docent-exchange__actions u").hasText("How?");
    assert.dom(".docent-answer-actions").hasText("So.");
    assert.dom(INPUT).isFocused();
  });
});
