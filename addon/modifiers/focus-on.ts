import { modifier } from "ember-modifier";

/** Takes focus, without scrolling the page, whenever the cue changes to a truthy value. */
export default modifier((element: HTMLElement, [cue]: [unknown]) => {
  // Focus handlers may set tracked state, which must wait until this render is over.
  if (cue) queueMicrotask(() => element.focus({ preventScroll: true }));
});
