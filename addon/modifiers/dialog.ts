import { modifier } from "ember-modifier";
import { isComposing } from "../composition";
import { NAVIGATED } from "./forum-links";

const FOCUSABLE = "a[href], button:enabled, input, textarea, summary, [tabindex='0']";

function trapTab(panel: HTMLElement, event: KeyboardEvent): void {
  const stops = [...panel.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (stop) => stop.offsetParent,
  );
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1) && event.target !== panel) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** Escape closes. Full screen, as the stylesheet decides, it is modal and follows the keyboard. */
export default modifier((panel: HTMLElement, [close]: [(() => void) | undefined]) => {
  if (!close) return undefined;
  const opener = document.activeElement as HTMLElement | null;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const isFullScreen = (): boolean =>
    getComputedStyle(panel).getPropertyValue("--_docent-full-screen").trim() === "1";

  const fit = (): void => {
    panel.setAttribute("aria-modal", String(isFullScreen()));
    // Pinching shrinks the visual viewport too, and must magnify the panel, not squeeze it.
    if (!visualViewport || visualViewport.scale > 1.01) return;
    panel.style.setProperty("--_docent-viewport-height", `${visualViewport.height}px`);
    panel.style.setProperty("--_docent-viewport-top", `${visualViewport.offsetTop}px`);
  };

  const onKeydown = (event: KeyboardEvent): void => {
    if (isComposing(event) || event.defaultPrevented) return;
    if (event.key === "Tab" && isFullScreen()) trapTab(panel, event);
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  };

  fit();
  visualViewport?.addEventListener("resize", fit, options);
  visualViewport?.addEventListener("scroll", fit, options);
  panel.addEventListener("keydown", onKeydown, options);
  // Full screen, the panel would hide the page that the member has just asked for.
  panel.addEventListener(NAVIGATED, () => isFullScreen() && close(), options);

  return () => {
    listening.abort();
    const active = document.activeElement;
    if (active !== document.body && !panel.contains(active)) return;
    const isOpenerUsable = opener?.isConnected && opener !== document.body;
    const launcher = document.querySelector<HTMLElement>(".docent-launcher");
    (isOpenerUsable ? opener : launcher)?.focus({ preventScroll: true });
  };
});
