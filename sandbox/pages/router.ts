import { tracked } from "@glimmer/tracking";

export type Page =
  | { name: "topics"; categoryId?: number; page: number }
  | { name: "topic"; topicId: number; postNumber?: number }
  | { name: "chat"; channelId?: number }
  | { name: "messages" | "new-topic" | "new-message" | "preferences" | "gallery" | "missing" };

const FIXED_PAGES: Record<string, Page> = {
  "/my/messages": { name: "messages" },
  "/my/preferences": { name: "preferences" },
  "/new-topic": { name: "new-topic" },
  "/new-message": { name: "new-message" },
  "/gallery": { name: "gallery" },
};

const optional = (digits?: string): number | undefined => (digits ? Number(digits) : undefined);

function pageAt({ pathname, search }: Location): Page {
  const topic = /^\/t\/(?:[^/]*[^/\d][^/]*\/)?(\d+)(?:\/(\d+))?/.exec(pathname);
  if (topic) return { name: "topic", topicId: Number(topic[1]), postNumber: optional(topic[2]) };
  const chat = /^\/chat(?:\/c\/[^/]+\/(\d+))?/.exec(pathname);
  if (chat) return { name: "chat", channelId: optional(chat[1]) };
  const list = /^\/(?:latest|c\/.*?(\d+))?$/.exec(pathname);
  const page = Number(new URLSearchParams(search).get("page"));
  if (list) return { name: "topics", categoryId: optional(list[1]), page };
  return FIXED_PAGES[pathname] ?? { name: "missing" };
}

/** Follows links within the forum without a page load, at Discourse's own paths. */
export class Router {
  @tracked page = pageAt(location);

  constructor() {
    addEventListener("popstate", () => (this.page = pageAt(location)));
    addEventListener("click", this.follow);
  }

  navigate = (path: string): void => {
    history.pushState(null, "", path);
    this.page = pageAt(location);
    scrollTo(0, 0);
  };

  private follow = (event: MouseEvent): void => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.metaKey || event.ctrlKey || event.shiftKey;
    if (link?.origin !== location.origin || link.target || modified || event.defaultPrevented)
      return;
    event.preventDefault();
    this.navigate(link.href);
  };
}
