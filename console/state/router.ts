import { tracked } from "@glimmer/tracking";
import type { Transition } from "../../addon/admin/guard-unsaved";

type Listener = (transition: Transition) => void;

/** The console's page is in the fragment, so that it works below any path. */
export class Router {
  @tracked hash = location.hash;

  readonly #listeners = new Set<Listener>();

  /** `intercept` returns true when it has taken the browser elsewhere. */
  constructor(intercept: () => boolean) {
    addEventListener("hashchange", () => {
      const transition = { isAborted: false, abort: () => void (transition.isAborted = true) };
      for (const listener of this.#listeners) listener(transition);
      if (transition.isAborted) return history.pushState(null, "", this.hash || "#/");
      if (intercept()) return;
      this.hash = location.hash;
      scrollTo(0, 0);
    });
  }

  get parts(): string[] {
    return this.hash.split("/").slice(1).map(decodeURIComponent);
  }

  on(_: "routeWillChange", listener: Listener): void {
    this.#listeners.add(listener);
  }

  off(_: "routeWillChange", listener: Listener): void {
    this.#listeners.delete(listener);
  }
}
