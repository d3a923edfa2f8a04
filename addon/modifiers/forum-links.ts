import { modifier } from "ember-modifier";
import type { Host } from "../host";
import { isOnForum, NAVIGATED } from "../links";

/** Follows the forum links inside the element without a page load. */
export default modifier((element: HTMLElement, [host]: [Host]) => {
  const follow = (event: MouseEvent): void => {
    const link = (event.target as Element).closest("a");
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || wantsNewTab || event.defaultPrevented) return;
    if (!isOnForum(link.href, host.forumUrl)) return;
    event.preventDefault();
    link.dispatchEvent(new Event(NAVIGATED, { bubbles: true }));
    host.navigate(link.pathname.replace(/^\/+/, "/") + link.search + link.hash);
  };
  element.addEventListener("click", follow);
  return () => element.removeEventListener("click", follow);
});
