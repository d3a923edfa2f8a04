/** The gap between the two keeps an exchange from being built again and again at one edge. */
const CLOAK_BEYOND_PX = 10_000;
const UNCLOAK_WITHIN_PX = 600;

/** The keyboard comes into the transcript at its last exchange. */
const isInUse = (exchange: HTMLElement): boolean =>
  !exchange.nextElementSibling ||
  exchange.matches(":focus-within") ||
  Boolean(getSelection()?.containsNode(exchange, true));

/**
 * Empties an exchange that is far out of view, at its full height, as Discourse does with posts.
 * Ember and the browser both go over all that is drawn whenever any of it changes.
 */
export function cloakWhenFar(
  exchange: HTMLElement,
  isCloaked: boolean,
  setCloaked: (isCloaked: boolean) => void,
): () => void {
  const onCrossing = (entries: IntersectionObserverEntry[]): void => {
    const { isIntersecting, boundingClientRect: box } = entries.at(-1) as IntersectionObserverEntry;
    if (isIntersecting !== isCloaked) return;
    // A transcript that is hidden has no heights to keep.
    if (!isCloaked && (box.height === 0 || isInUse(exchange))) return;
    exchange.style.blockSize = isCloaked ? "" : `${box.height}px`;
    setCloaked(!isCloaked);
  };
  const observer = new IntersectionObserver(onCrossing, {
    root: exchange.closest(".docent-transcript__viewport"),
    rootMargin: `${isCloaked ? UNCLOAK_WITHIN_PX : CLOAK_BEYOND_PX}px 0px`,
  });
  observer.observe(exchange);
  return () => observer.disconnect();
}
