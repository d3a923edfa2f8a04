import { waitForPromise } from "@ember/test-waiters";
import Modifier from "ember-modifier";
import type { Host } from "../host";
import { loadedDeferred, loadDeferred } from "../deferred-loader";
import type { MarkdownState, MarkdownView } from "../deferred";

interface Signature {
  Element: HTMLElement;
  Args: { Positional: [host: Host]; Named: MarkdownState };
}

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Draws Markdown into the element: at most once a frame while it streams, else at once. */
export default class RenderMarkdown extends Modifier<Signature> {
  #view: MarkdownView | undefined;
  #state: MarkdownState | undefined;
  #isWaiting = false;

  override modify(element: HTMLElement, [host]: [Host], named: MarkdownState): void {
    const { text, isStreaming, sources } = named;
    this.#state = { text, isStreaming, sources };
    if (loadedDeferred(host) && !(this.#view && isStreaming)) return this.#draw(element, host);
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    const ready: Promise<unknown> = this.#view ? nextFrame() : loadDeferred(host);
    void waitForPromise(ready).then(() => {
      this.#isWaiting = false;
      this.#draw(element, host);
    });
  }

  #draw(element: HTMLElement, host: Host): void {
    if (!this.#state) return;
    const markdown = loadedDeferred(host);
    element.classList.toggle("is-plain", !markdown);
    // Without the renderer, the bare text is still an answer.
    if (!this.#view) element.textContent = markdown ? "" : this.#state.text;
    if (markdown) (this.#view ??= new markdown.MarkdownView(element, host)).update(this.#state);
  }
}
