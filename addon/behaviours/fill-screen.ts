import { NAVIGATED } from "../links";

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

/** Full screen, as the stylesheet decides, a panel is modal and follows the on-screen keyboard. */
export function fillScreen(
  panel: HTMLElement,
  setAside: ((isAside: boolean) => void) | undefined,
): (() => void) | undefined {
  if (!setAside) return undefined;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const isFullScreen = (): boolean =>
    getComputedStyle(panel).getPropertyValue("--_docent-full-screen").trim() === "1";

  const fit = (): void => {
    const isModal = isFullScreen();
    panel.setAttribute("aria-modal", String(isModal));
    // Pinching shrinks the visual viewport too, and must magnify the panel, not squeeze it.
    if (!isModal || !visualViewport || visualViewport.scale > 1.01) return;
    panel.style.setProperty("--_docent-viewport-height", `${visualViewport.height}px`);
    panel.style.setProperty("--_docent-viewport-top", `${visualViewport.offsetTop}px`);
  };
  const onKeydown = (event: KeyboardEvent): void => {
    if (event.key === "Tab" && isFullScreen()) trapTab(panel, event);
  };
  const steppingAside = new MutationObserver(() => {
    fit();
    // What had focus has just been hidden.
    const wayBack = panel.querySelector<HTMLElement>(".docent-panel__way-back button");
    if (wayBack || document.activeElement === document.body) {
      (wayBack ?? panel).focus({ preventScroll: true });
    }
  });

  fit();
  steppingAside.observe(panel, { attributeFilter: ["class"] });
  visualViewport?.addEventListener("resize", fit, options);
  visualViewport?.addEventListener("scroll", fit, options);
  panel.addEventListener("keydown", onKeydown, options);
  // The panel would hide the page that the member has just asked for.
  panel.addEventListener(NAVIGATED, () => isFullScreen() && setAside(true), options);
  return () => {
    listening.abort();
    steppingAside.disconnect();
  };
}
