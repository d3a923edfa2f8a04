export interface ScrollState {
  /** Whether new text is kept in view. Scrolling up clears it, and reaching the end sets it. */
  isFollowing: boolean;
}

/** Zoom leaves fractions of a pixel, and a wheel rarely stops dead at the end. */
const END_TOLERANCE_PX = 8;
const NEAR_START_PX = 600;

/** For a scrolling element with one child. Also holds the reader's place when items are prepended. */
export function followEnd(
  viewport: HTMLElement,
  state: ScrollState,
  onNearStart: () => void,
): () => void {
  const content = viewport.firstElementChild as HTMLElement;
  let lastTop = 0;
  let filling: ReturnType<typeof setTimeout> | undefined;
  let first: { item: HTMLElement; offset: number } | undefined;

  const offsetOf = (item: Element): number =>
    item.getBoundingClientRect().top - content.getBoundingClientRect().top;

  // In a task of its own, as content that grows while it is being observed raises an error.
  const fillAbove = (): void => {
    clearTimeout(filling);
    if (viewport.scrollTop < NEAR_START_PX) filling = setTimeout(onNearStart);
  };

  const onScroll = (): void => {
    const { scrollTop, scrollHeight, clientHeight } = viewport;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < END_TOLERANCE_PX;
    // Growth moves the end away too, but only a reader moves the top up.
    const isFollowing = isAtEnd || (state.isFollowing && scrollTop >= lastTop);
    if (isFollowing !== state.isFollowing) state.isFollowing = isFollowing;
    fillAbove();
    lastTop = scrollTop;
  };

  const observer = new ResizeObserver(() => {
    // The reader may have scrolled in this very frame, ahead of the event.
    if (viewport.scrollTop < lastTop) onScroll();
    if (state.isFollowing) viewport.scrollTop = viewport.scrollHeight;
    else if (first?.item.isConnected) viewport.scrollTop += offsetOf(first.item) - first.offset;
    lastTop = viewport.scrollTop;
    fillAbove();
    const item = content.querySelector("article");
    first = item ? { item, offset: offsetOf(item) } : undefined;
    // Those at the two ends may be new. Their neighbours have a size that the browser can remember.
    for (const inner of [
      item?.nextElementSibling,
      content.lastElementChild?.previousElementSibling,
    ]) {
      if (inner && inner !== item && inner !== content.lastElementChild)
        inner.toggleAttribute("data-measured", true);
    }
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
