import { click, find, findAll, settled, triggerEvent, waitUntil } from "@ember/test-helpers";
import { setupRenderingTest } from "ember-qunit";
import { module, test } from "qunit";
import { ask } from "../../addon/test-support/index";
import { questions, renderOpenChat } from "./support.gts";

const session = { canSeePictures: true };

/** Noise, which no format can compress. */
async function picture(width, height) {
  const canvas = new OffscreenCanvas(width, height);
  let seed = 1;
  const pixels = new Uint32Array(width * height).map(
    () => (seed = (seed * 48_271) % 2_147_483_647) | 0xff_00_00_00,
  );
  canvas
    .getContext("2d")
    .putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
  return new File([await canvas.convertToBlob()], "noise.png");
}

function deliver(type, files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  const Kind = type === "paste" ? ClipboardEvent : DragEvent;
  const init = { bubbles: true, clipboardData: transfer, dataTransfer: transfer };
  find(".docent-composer__input").dispatchEvent(new Kind(type, init));
  return settled();
}

module("Pictures", (hooks) => {
  setupRenderingTest(hooks);

  test("a large picture is scaled to fit, survives a refusal, and goes with the question", async (assert) => {
    const { server } = await renderOpenChat({ session });
    await deliver("paste", [await picture(1600, 1600)]);
    server.nextProblem = { code: "busy", message: "Busy." };
    await ask("What is this?");
    await click(".docent-composer__send");

    const [{ url }] = questions(server)[1].pictures;
    assert.true(url.startsWith("data:image/jpeg;base64,") && url.length <= 2 * 2 ** 20);
    await waitUntil(() => find(".docent-exchange img").naturalWidth, { timeout: 10_000 });
    assert.strictEqual(find(".docent-exchange img").naturalWidth, 1568);
    assert.dom(".docent-panel__footer img").doesNotExist();
  });

  test("a fourth picture or another kind of file is explained, and a picture can be removed", async (assert) => {
    await renderOpenChat({ session });
    const small = await picture(8, 8);
    await deliver("drop", [new File(["text"], "notes.txt"), small]);
    assert.dom("[role=alert]").hasText("“notes.txt” could not be read as a picture.");
    await triggerEvent("[type=file]", "change", { files: [small, small, small] });
    assert.dom("[role=alert]").hasText("A question can have 3 pictures.");
    await click(findAll(".docent-pictures button")[0]);
    assert.dom(".docent-pictures img").exists({ count: 2 });
  });

  test("none are taken when the model cannot see", async (assert) => {
    await renderOpenChat();
    await deliver("paste", [await picture(8, 8)]);
    assert.dom(".docent-pictures, [type=file]").doesNotExist();
  });
});
