import { click, doubleClick, render, triggerKeyEvent } from "@ember/test-helpers";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import Launcher from "../../addon/components/launcher.gts";
import { fakeDocent, FakeServer, openPanel } from "../../addon/test-support/index";
import { renderChat, routes } from "./support.gts";

module("Launcher", (hooks) => {
  setupRenderingTest(hooks);

  test("a page costs one sign-in, and no renderer", async (assert) => {
    const loadDeferred = () => assert.step("loaded");
    const { server } = await renderChat({ host: { loadDeferred } });
    assert.dom(".docent-launcher").hasText("Ask Docent").hasAria("expanded", "false");
    assert.deepEqual(routes(server), ["POST session/request", "POST session"]);
    assert.verifySteps([]);
  });

  test("a visitor causes no request", async (assert) => {
    const { server } = await renderChat({ host: { memberId: null } });
    assert.dom(".docent-launcher").doesNotExist();
    assert.deepEqual(server.requests, []);
  });

  test.each(
    "it stays away",
    {
      "without access": () => ({ session: { access: false } }),
      "when quick chat is off": () => ({ session: { quickChat: "off" } }),
      "when the server is down": () => ({
        server: Object.assign(new FakeServer(), { isDown: true }),
      }),
      "when the forum signs for someone else": () => ({ host: { memberId: 2 } }),
    },
    async (assert, options) => {
      await renderChat(options());
      assert.dom(".docent-quick-chat > *").doesNotExist();
    },
  );

  test("a blank icon shows the avatar, and the label can be reworded", async (assert) => {
    const bot = { username: "docent", name: "Docent", avatarUrl: "data:image/png," };
    const docent = fakeDocent(new FakeServer({ bot }));
    await render(<template><Launcher @docent={{docent}} @icon="" @label="Help" /></template>);
    assert.dom(".docent-launcher").hasText("Help");
    assert.dom(".docent-launcher img").hasAttribute("src", bot.avatarUrl);
  });

  test("opening focuses the input, and Escape gives focus back", async (assert) => {
    await renderChat();
    await openPanel();
    assert.dom(".docent-launcher").hasAria("expanded", "true");
    assert.dom(".docent-composer__input").isFocused();
    await triggerKeyEvent(".docent-composer__input", "keydown", "Escape");
    assert.dom(".docent-panel").doesNotExist();
    assert.dom(".docent-launcher").isFocused();
  });

  test.each("a double click goes once to the", ["chat", "pm"], async (assert, quickChat) => {
    const { server, visited } = await renderChat({ session: { quickChat } });
    await doubleClick(".docent-launcher");
    assert.deepEqual(routes(server).slice(2), ["POST quick-chat"]);
    assert.deepEqual(visited, ["/t/message/1"]);
    assert.dom(".docent-panel").doesNotExist();
  });

  test("a chat that cannot be opened says why", async (assert) => {
    const { server } = await renderChat({ session: { quickChat: "chat" } });
    server.nextProblem = { code: "forum_unreachable", message: "Chat is off." };
    await click(".docent-launcher");
    assert.dom("[role=alert]").hasText("Chat is off.");
  });
});
