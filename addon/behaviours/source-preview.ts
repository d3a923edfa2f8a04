const GAP_PX = 6;

function place(card: HTMLElement, anchor: Element): void {
  const target = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const answer = (card.parentElement ?? anchor).getBoundingClientRect();
  const centred = target.left + (target.width - width) / 2;
  const above = target.top - height - GAP_PX;
  card.style.left = `${Math.max(answer.left, Math.min(centred, answer.right - width))}px`;
  card.style.top = `${above > 0 ? above : target.bottom + GAP_PX}px`;
}

/** Tells which `[data-source]` inside the element is under the mouse or has keyboard focus. */
export function watchCitations(
  element: HTMLElement,
  onChange: (anchor: HTMLElement | undefined) => void,
): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let current: HTMLElement | undefined;
  let leaving: ReturnType<typeof setTimeout> | undefined;

  const show = (anchor?: HTMLElement | null): void => {
    clearTimeout(leaving);
    if ((anchor ?? undefined) !== current) onChange((current = anchor ?? undefined));
  };
  // The delay lets the pointer cross over to the card.
  const hideSoon = (): void => {
    clearTimeout(leaving);
    if (current) leaving = setTimeout(show, 150);
  };
  const onPointer = ({ target, pointerType }: PointerEvent): void => {
    const anchor = (target as Element).closest<HTMLElement>("[data-source]");
    if ((target as Element).closest(".docent-preview")) clearTimeout(leaving);
    else if (anchor && pointerType !== "touch") show(anchor);
  };
  const onFocus = ({ target }: Event): void => {
    const link = (target as Element).closest<HTMLElement>("a:focus-visible");
    show(link?.closest<HTMLElement>("[data-source]") ?? link?.querySelector("[data-source]"));
  };
  const onKeydown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !current) return;
    event.preventDefault();
    show();
  };

  element.addEventListener("pointerover", onPointer, options);
  element.addEventListener("pointerout", hideSoon, options);
  element.addEventListener("focusin", onFocus, options);
  element.addEventListener("focusout", hideSoon, options);
  element.addEventListener("click", () => show(), options);
  document.addEventListener("wheel", () => show(), { ...options, passive: true });
  document.addEventListener("keydown", onKeydown, { ...options, capture: true });
  return () => {
    listening.abort();
    clearTimeout(leaving);
  };
}

/** Shows the element beside its anchor, in the top layer, where no scrolling parent clips it. */
export function floatBeside(card: HTMLElement, anchor: Element): undefined {
  // Safari 16 has no top layer for it, and shows it as a fixed element.
  if ("popover" in HTMLElement.prototype) card.togglePopover(true);
  place(card, anchor);
}
