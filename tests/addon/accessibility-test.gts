import { click, find, findAll, render, triggerEvent, waitFor } from "@ember/test-helpers";
import axe from "axe-core";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import StreamedMarkdown from "../../addon/components/streamed-markdown.gts";
import { createHost } from "../../addon/index";
import { delivered } from "../../addon/test-support/index";
import { sampleAnswers } from "../../bench/markdown-texts";
import Gallery from "../../sandbox/pages/gallery/index.gts";
import { renderOpenChat } from "./support.gts";

async function violations() {
  const { violations } = await axe.run("#ember-testing", { resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

module("Accessibility", (hooks) => {
  setupRenderingTest(hooks);

  test.each("axe finds nothing in any state, in look", [0, 1, 2], async (assert, look) => {
    await render(<template><Gallery /></template>);
    await waitFor(".hljs-comment", { timeout: 10_000 });
    await delivered();
    await click(findAll(".gallery__looks button")[look]);
    await click(".docent-exchange__hand-over");
    await click(".docent-history__delete");
    for (const details of findAll("details")) details.open = true;
    await triggerEvent(find("a.docent-citation"), "pointerover");
    assert.dom(".docent-panel").exists({ count: 18 });
    await waitFor(".docent-category-prompt__preview .docent-sources");
    assert.dom(".docent-category-prompt__theirs:not([hidden])").exists({ count: 1 });
    assert.dom(".docent-server-texts textarea").exists({ count: 2 });
    assert.dom(".docent-live-answer").exists({ count: 3 });
    assert.deepEqual(await violations(), []);
  });

  test("axe finds nothing in the floating panel", async (assert) => {
    await renderOpenChat();
    assert.deepEqual(await violations(), []);
  });

  test("axe finds nothing in a long list or table", async (assert) => {
    const host = createHost();
    const { list, table } = sampleAnswers(1200);
    const text = `${list}\n\n${table}`;
    await render(<template><StreamedMarkdown @host={{host}} @text={{text}} /></template>);
    assert.dom(".docent-markdown__run").exists();
    assert.dom("table.--long").exists();
    assert.deepEqual(await violations(), []);
  });
});
