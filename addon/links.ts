const SAFE_PROTOCOLS = new Set(["http:", "https:", "mailto:"]);

export interface LinkAttributes {
  href?: string;
  target?: string;
  rel?: string;
}

export function isOnForum(href: string, forumUrl: string): boolean {
  return `${href}/`.startsWith(`${forumUrl}/`);
}

/** Attributes for a link to an untrusted address. One that could run code gets no `href`. */
export function linkAttributes(address: string, forumUrl: string): LinkAttributes {
  const base = `${forumUrl}/`;
  if (!address || !URL.canParse(address, base)) return {};
  const { href, protocol } = new URL(address, base);
  if (!SAFE_PROTOCOLS.has(protocol)) return {};
  if (isOnForum(href, forumUrl)) return { href };
  return { href, target: "_blank", rel: "noopener noreferrer nofollow ugc" };
}
