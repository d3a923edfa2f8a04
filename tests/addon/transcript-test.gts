import { click, find, findAll, settled, waitUntil } from "@ember/test-helpers";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import { ask, delivered } from "../../addon/test-support/index";
import { frames, renderOpenChat } from "./support.gts";

const viewport = () => find(".docent-transcript__viewport");
const gapBelow = () => viewport().scrollHeight - viewport().scrollTop - viewport().clientHeight;

async function drawn() {
  await delivered();
  await frames();
  await settled();
}

module("Transcript", (hooks) => {
  setupRenderingTest(hooks);

  test("it follows new text only while the reader is at the end", async (assert) => {
    const { server } = await renderOpenChat();
    await ask("How?");
    const grow = () => (server.answer.write("A line.\n\n".repeat(40)), drawn());
    await grow();
    assert.true(viewport().scrollTop > 0 && gapBelow() < 2, "follows");

    viewport().scrollTop = 100;
    await grow();
    assert.strictEqual(viewport().scrollTop, 100, "stays where the reader went");

    await click(".docent-transcript__jump");
    await drawn();
    await grow();
    assert.true(gapBelow() < 2, "follows after the jump");

    server.answer.finish();
    viewport().scrollTop = 100;
    await drawn();
    await ask("More?");
    await drawn();
    assert.true(gapBelow() < 2, "follows after sending");
    assert.dom(".docent-transcript__jump").doesNotExist();
  });

  test("a long conversation opens at its end, and holds its place as earlier ones load", async (assert) => {
    const { docent, server } = await renderOpenChat();
    const exchanges = Array.from({ length: 250 }, (_, n) => ({
      question: `Question ${n}`,
      answer: "A line.\n\n".repeat(5),
    }));
    docent.panel.switchTo(server.addConversation(exchanges));
    await drawn();
    await waitUntil(() => viewport().scrollTop >= 600, { timeout: 15_000 });
    await drawn();
    const drawnAtFirst = findAll(".docent-exchange");
    assert.true(drawnAtFirst.length < 20 && gapBelow() < 2);

    viewport().scrollTop = 50;
    const { top } = drawnAtFirst[0].getBoundingClientRect();
    await drawn();
    await drawn();
    assert.true(findAll(".docent-exchange").length > drawnAtFirst.length);
    // Each batch rounds the scroll position to a pixel, and a slow machine fits in several.
    assert.closeTo(drawnAtFirst[0].getBoundingClientRect().top, top, 4);
  });

  test("exchanges far out of view are emptied unless in use, and come back in place", async (assert) => {
    const { docent, server } = await renderOpenChat();
    const answer = "A line.\n\n".repeat(150);
    const exchanges = Array.from({ length: 8 }, (_, n) => ({ question: `Question ${n}`, answer }));
    docent.panel.switchTo(server.addConversation(exchanges));
    await drawn();
    const scrollTo = async (top) => {
      viewport().scrollTop = top;
      await drawn();
      await drawn();
    };
    while (find(".docent-transcript__earlier")) await scrollTo(0);
    await scrollTo(0);
    const all = findAll(".docent-exchange");
    const isDrawn = () => all.map((exchange) => exchange.textContent.includes("A line."));
    assert.deepEqual(isDrawn(), [true, true, true, false, false, false, false, true]);

    const { scrollHeight } = viewport();
    all[0].querySelector("button").focus();
    getSelection().selectAllChildren(all[1].querySelector("p"));
    await scrollTo(all[6].offsetTop + 2000);
    assert.deepEqual(isDrawn(), [true, true, false, false, false, false, true, true]);
    assert.strictEqual(viewport().scrollHeight, scrollHeight);

    // As after a change of width, it no longer has the height that it left with.
    all[5].style.blockSize = "3000px";
    await drawn();
    await scrollTo(all[6].offsetTop + 100);
    assert.true(isDrawn()[5]);
    assert.closeTo(viewport().scrollTop, all[6].offsetTop + 100, 2);
  });
});
