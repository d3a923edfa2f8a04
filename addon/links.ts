/** Bubbles from a link that was followed inside the app. */
export const NAVIGATED = "docent:navigated";

const SAFE_PROTOCOLS = new Set(["http:", "https:", "mailto:"]);

export interface LinkAttributes {
  href?: string;
  target?: string;
  rel?: string;
}

export function isOnForum(href: string, forumUrl: string): boolean {
  return `${href}/`.startsWith(`${forumUrl}/`);
}

/** `URL.parse` is newer than some browsers that Discourse supports. */
function parseUrl(address: string, base: string): URL | undefined {
  try {
    return new URL(address, base);
  } catch {
    return undefined;
  }
}

/** Attributes for a link to an untrusted address. One that could run code gets no `href`. */
export function linkAttributes(address: string, forumUrl: string): LinkAttributes {
  const url = address ? parseUrl(address, `${forumUrl}/`) : undefined;
  if (!url || !SAFE_PROTOCOLS.has(url.protocol)) return {};
  const { href } = url;
  if (isOnForum(href, forumUrl)) return { href };
  return { href, target: "_blank", rel: "noopener noreferrer nofollow ugc" };
}
