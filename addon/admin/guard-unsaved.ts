export interface Transition {
  isAborted: boolean;
  abort(): void;
}

/** The part of Ember's router service that can hold up a change of page. */
export type Router = Record<
  "on" | "off",
  (name: "routeWillChange", listener: (transition: Transition) => void) => unknown
>;

/** A transition that was agreed to may redirect, and must not ask twice. */
const AGREEMENT_MS = 500;

/** Asks before the page is left, reloaded or closed with unsaved changes. Returns the way to stop. */
export function guardUnsaved(
  isUnsaved: () => boolean,
  question: string,
  router?: Router,
  onAgreed?: () => void,
): () => void {
  let agreedAt = -Infinity;
  const isAtRisk = (): boolean => isUnsaved() && performance.now() - agreedAt > AGREEMENT_MS;
  const warn = (event: Event): void => void (isAtRisk() && event.preventDefault());
  const ask = (transition: Transition): void => {
    if (transition.isAborted || !isAtRisk()) return;
    if (!confirm(question)) return transition.abort();
    agreedAt = performance.now();
    onAgreed?.();
  };
  addEventListener("beforeunload", warn);
  router?.on("routeWillChange", ask);
  return () => {
    removeEventListener("beforeunload", warn);
    router?.off("routeWillChange", ask);
  };
}
