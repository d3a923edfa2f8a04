import { modifier } from "ember-modifier";
import { isComposing } from "../composition";

/** Escape closes, and focus goes back to where it came from. */
export default modifier((panel: HTMLElement, [close]: [(() => void) | undefined]) => {
  if (!close) return undefined;
  const opener = document.activeElement as HTMLElement | null;
  const onKeydown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || isComposing(event) || event.defaultPrevented) return;
    event.stopPropagation();
    close();
  };

  panel.addEventListener("keydown", onKeydown);
  return () => {
    panel.removeEventListener("keydown", onKeydown);
    const active = document.activeElement;
    if (active !== document.body && !panel.contains(active)) return;
    const isOpenerUsable = opener?.isConnected && opener !== document.body;
    const launcher = document.querySelector<HTMLElement>(".docent-launcher");
    (isOpenerUsable ? opener : launcher)?.focus({ preventScroll: true });
  };
});
