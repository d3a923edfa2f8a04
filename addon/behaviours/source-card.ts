import type { Source } from "../../protocol/conversation";
import { element } from "../element";
import type { Host } from "../host";
import { linkAttributes } from "../links";

const GAP_PX = 6;

function place(card: HTMLElement, anchor: Element, answer: Element): void {
  const target = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const { left, right } = answer.getBoundingClientRect();
  const centred = target.left + (target.width - width) / 2;
  const above = target.top - height - GAP_PX;
  const below = Math.min(target.bottom + GAP_PX, innerHeight - height);
  const ceiling = anchor.closest(".docent-transcript")?.getBoundingClientRect().top ?? 0;
  card.style.left = `${Math.max(left, Math.min(centred, right - width))}px`;
  card.style.top = `${above > ceiling ? above : below}px`;
}

export interface Citation {
  answer: HTMLElement;
  anchor: HTMLElement;
  source: Source;
}

/** Shows a source beside its citation, in the top layer, where no scrolling parent clips it. */
export function showSourceCard(
  { answer, anchor, source }: Citation,
  host: Host,
  hasLink: boolean,
): HTMLElement {
  const card = element(
    "div",
    { className: "docent-preview", popover: "manual" },
    element("p", { className: "docent-preview__title", dir: "auto" }, source.title),
    element("p", { className: "docent-preview__excerpt", dir: "auto" }, source.excerpt),
  );
  const link = linkAttributes(source.url, host.forumUrl);
  if (hasLink && link.href) {
    const className = "docent-button docent-preview__open";
    card.append(element("a", { className, ...link }, host.translate("sources.open")));
  }
  answer.append(card);
  // Safari 16 has no top layer for it, and shows it as a fixed element.
  if ("popover" in HTMLElement.prototype) card.showPopover();
  place(card, anchor, answer);
  card.querySelector("a")?.focus({ preventScroll: true });
  return card;
}
