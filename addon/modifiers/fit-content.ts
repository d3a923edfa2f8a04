import { modifier } from "ember-modifier";

/** Grows a text area with its value, up to its `max-height`. */
export default modifier((input: HTMLTextAreaElement, [value]: [string]) => {
  input.style.height = "";
  if (value) input.style.height = `${input.scrollHeight}px`;
});
