import { element } from "../element";

export const part = (name: string): string => `docent-category-prompt__${name}`;

export function button(label: string, onclick: () => unknown, variant = ""): HTMLButtonElement {
  return element(
    "button",
    { type: "button", className: `docent-button ${variant}`, onclick },
    label,
  );
}

/** Leaves an unchanged text alone, so that a live region does not repeat itself. */
export function say(target: HTMLElement, text = ""): void {
  if (target.textContent !== text) target.textContent = text;
}

export function notice(): HTMLElement {
  return element("p", { className: "docent-notice", role: "alert" });
}
