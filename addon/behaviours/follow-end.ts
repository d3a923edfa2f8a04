export interface ScrollState {
  /** Whether new text is kept in view. Scrolling up clears it, and reaching the end sets it. */
  isFollowing: boolean;
}

/** Zoom leaves fractions of a pixel, and a wheel rarely stops dead at the end. */
const END_TOLERANCE_PX = 8;
const NEAR_START_PX = 600;

/** The item that reaches across this offset, sought from one nearby. */
function itemAt(offset: number, nearby: HTMLElement): HTMLElement {
  let item = nearby;
  while (item.offsetTop > offset && item.previousElementSibling?.matches("article")) {
    item = item.previousElementSibling as HTMLElement;
  }
  while (item.offsetTop + item.offsetHeight <= offset && item.nextElementSibling) {
    item = item.nextElementSibling as HTMLElement;
  }
  return item;
}

/** For a scrolling element with one child. Also holds the reader's place when items above change. */
export function followEnd(
  viewport: HTMLElement,
  state: ScrollState,
  onNearStart: () => void,
): () => void {
  const content = viewport.firstElementChild as HTMLElement;
  let lastTop = 0;
  let filling: ReturnType<typeof setTimeout> | undefined;
  let anchor: { item: HTMLElement; offset: number } | undefined;

  const offsetOf = (item: Element): number =>
    item.getBoundingClientRect().top - content.getBoundingClientRect().top;

  // In a task of its own, as content that grows while it is being observed raises an error.
  const fillAbove = (): void => {
    clearTimeout(filling);
    if (viewport.scrollTop < NEAR_START_PX) filling = setTimeout(onNearStart);
  };

  const keepPlace = (): void => {
    const shift = anchor?.item.isConnected ? offsetOf(anchor.item) - anchor.offset : 0;
    if (shift && !state.isFollowing) viewport.scrollTop += shift;
    lastTop = viewport.scrollTop;
    const known = anchor?.item.isConnected ? anchor.item : content.querySelector("article");
    const item = known && itemAt(lastTop, known);
    anchor = item ? { item, offset: offsetOf(item) } : undefined;
    fillAbove();
  };

  const onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = viewport;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < END_TOLERANCE_PX;
    // Growth moves the end away too, but only a reader moves the top up.
    const isFollowing = isAtEnd || (state.isFollowing && scrollTop >= lastTop);
    if (isFollowing !== state.isFollowing) state.isFollowing = isFollowing;
    keepPlace();
  };

  const observer = new ResizeObserver(() => {
    // The reader may have scrolled in this very frame, ahead of the event.
    if (viewport.scrollTop < lastTop) onScroll();
    if (state.isFollowing) viewport.scrollTop = viewport.scrollHeight;
    keepPlace();
  });

  observer.observe(viewport);
  observer.observe(content);
  viewport.addEventListener("scroll", onScroll, { passive: true });
  return () => {
    observer.disconnect();
    clearTimeout(filling);
    viewport.removeEventListener("scroll", onScroll);
  };
}
