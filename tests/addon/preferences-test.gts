import { click, render } from "@ember/test-helpers";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import Launcher from "../../addon/components/launcher.gts";
import Preferences from "../../addon/components/preferences.gts";
import { fakeDocent, FakeServer, memoryStorage } from "../../addon/test-support/index";

async function renderPreferences(host) {
  const server = new FakeServer();
  const docent = fakeDocent(server, host);
  await render(
    <template><Preferences @docent={{docent}} /><Launcher @docent={{docent}} /></template>,
  );
  return server;
}

module("Preferences", (hooks) => {
  setupRenderingTest(hooks);

  test("the opt-out is saved, or shown as not saved", async (assert) => {
    const server = await renderPreferences();
    await click("[name=docent-opt-out]");
    assert.true(server.session.optedOut);
    assert.dom("[role=status]").hasText("Saved.");
    server.isDown = true;
    await click("[name=docent-opt-out]");
    assert.dom("[name=docent-opt-out]").isChecked();
    assert.dom("[role=alert]").includesText("cannot be reached");
  });

  test("a hidden button stays hidden until the member wants it back", async (assert) => {
    const storage = memoryStorage();
    await renderPreferences({ storage });
    await click("[name=docent-hide-button]");
    await renderPreferences({ storage });
    assert.dom(".docent-launcher").doesNotExist();
    await click("[name=docent-hide-button]");
    assert.dom(".docent-launcher").exists();
  });
});
