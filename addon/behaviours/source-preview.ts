import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";
import { showSourceCard } from "./source-card";

const CITATION = "[data-source]";
/** Lets the pointer cross over to the card. */
const LEAVING_MS = 150;

const closest = ({ target }: Event, selector: string): HTMLElement | null =>
  (target as Element).closest<HTMLElement>(selector);

/**
 * Previews the citation that is under the mouse or has keyboard focus. A finger cannot hover, so a
 * tap previews too, and the card then has the link.
 */
export function previewSources(
  answer: HTMLElement,
  host: Host,
  sources: readonly Source[],
): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const capturing = { ...options, capture: true };
  let shown: { anchor: HTMLElement; card: HTMLElement } | undefined;
  let isTouch = false;
  let leaving: ReturnType<typeof setTimeout> | undefined;

  const hide = (): void => {
    clearTimeout(leaving);
    const { card } = shown ?? {};
    shown = undefined;
    card?.remove();
  };
  const show = (anchor: HTMLElement | null | undefined, hasLink = false): void => {
    clearTimeout(leaving);
    if (anchor === shown?.anchor && !hasLink) return;
    hide();
    const source = sources.find(({ number }) => String(number) === anchor?.dataset["source"]);
    if (!anchor || !source) return;
    shown = { anchor, card: showSourceCard({ answer, anchor, source }, host, hasLink) };
  };
  const hideSoon = (): void => {
    clearTimeout(leaving);
    if (shown && !isTouch) leaving = setTimeout(hide, LEAVING_MS);
  };

  const onPointer = (event: PointerEvent): void => {
    isTouch = event.pointerType === "touch";
    const anchor = closest(event, CITATION);
    if (closest(event, ".docent-preview")) clearTimeout(leaving);
    else if (anchor && !isTouch) show(anchor);
  };
  const onFocus = (event: Event): void => {
    if (closest(event, ".docent-preview")) return;
    const link = closest(event, "a:focus-visible");
    show(link?.closest<HTMLElement>(CITATION) ?? link?.querySelector<HTMLElement>(CITATION));
  };
  const onTap = (event: Event): void => {
    const anchor = isTouch && closest(event, `a${CITATION}`);
    if (!anchor) return;
    event.preventDefault();
    event.stopPropagation();
    show(anchor, true);
  };
  const onKeydown = (event: KeyboardEvent): void => {
    isTouch = false;
    if (event.key !== "Escape" || !shown) return;
    event.preventDefault();
    if (shown.card.contains(document.activeElement)) shown.anchor.focus();
    hide();
  };
  const onPress = (event: Event): void => {
    if (shown && !closest(event, ".docent-preview")) hide();
  };

  answer.addEventListener("pointerover", onPointer, options);
  answer.addEventListener("pointerout", hideSoon, options);
  answer.addEventListener("focusin", onFocus, options);
  answer.addEventListener("focusout", hideSoon, options);
  answer.addEventListener("click", onTap, capturing);
  answer.addEventListener("click", hide, options);
  document.addEventListener("pointerdown", onPress, capturing);
  document.addEventListener("wheel", hide, { ...options, passive: true });
  document.addEventListener("keydown", onKeydown, capturing);
  return () => {
    listening.abort();
    hide();
  };
}
