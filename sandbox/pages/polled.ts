import { tracked } from "@glimmer/tracking";
import { modifier } from "ember-modifier";

const INTERVAL_MS = 1000;

/** A value that is read again and again, where Discourse would use its message bus. */
export class Polled<T> {
  @tracked value?: T;
  @tracked problem?: string;
  #started = 0;
  #json?: string;

  constructor(private readonly read: () => Promise<T>) {}

  refresh = async (): Promise<void> => {
    const turn = ++this.#started;
    try {
      const value = await this.read();
      if (turn !== this.#started) return;
      const json = JSON.stringify(value);
      if (json !== this.#json) this.value = value;
      this.#json = json;
      this.problem = undefined;
    } catch (error) {
      this.problem = error instanceof Error ? error.message : String(error);
    }
  };

  /** Keeps the value fresh while the element is on the page. */
  whileShown = modifier((): (() => void) => {
    let timer: ReturnType<typeof setTimeout>;
    let shown = true;
    const tick = async (): Promise<void> => {
      await this.refresh();
      if (shown) timer = setTimeout(() => void tick(), INTERVAL_MS);
    };
    void tick();
    return (): void => {
      shown = false;
      clearTimeout(timer);
    };
  });
}
