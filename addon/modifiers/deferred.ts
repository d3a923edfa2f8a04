import { type FunctionBasedModifier, modifier } from "ember-modifier";
import type * as Deferred from "../deferred";
import { loadDeferred } from "../deferred-loader";
import type { Host } from "../host";

/** Attaches to an element, and gives back what detaches it. */
type Behaviour<Args extends unknown[]> = (
  element: HTMLElement,
  ...args: Args
) => (() => void) | undefined;

interface Signature<Args extends unknown[]> {
  Element: HTMLElement;
  Args: { Positional: [Host, ...Args]; Named: Record<never, never> };
}

function whenLoaded<Args extends unknown[]>(
  pick: (deferred: typeof Deferred) => Behaviour<Args>,
): FunctionBasedModifier<Signature<Args>> {
  return modifier((element: HTMLElement, [host, ...args]: [Host, ...Args]) => {
    let isGone = false;
    let detach: (() => void) | undefined;
    void loadDeferred(host).then((deferred) => {
      if (deferred && !isGone) detach = pick(deferred)(element, ...args);
    });
    return () => {
      isGone = true;
      detach?.();
    };
  });
}

export const cloakWhenFar = whenLoaded((deferred) => deferred.cloakWhenFar);
export const editCategory = whenLoaded((deferred) => deferred.editCategory);
export const editTexts = whenLoaded((deferred) => deferred.editTexts);
export const fillScreen = whenLoaded((deferred) => deferred.fillScreen);
export const followEnd = whenLoaded((deferred) => deferred.followEnd);
export const previewSources = whenLoaded((deferred) => deferred.previewSources);
export const receiveFiles = whenLoaded((deferred) => deferred.receiveFiles);
