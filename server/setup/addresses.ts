import { UsageError } from "../failure";
import type { Environment } from "../settings/environment";

export interface Addresses {
  forumUrl: string;
  serverUrl: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Browsers block such calls, except to their own machine. */
export function isMixedContent({ forumUrl, serverUrl }: Addresses): boolean {
  const { protocol, hostname } = new URL(serverUrl);
  return forumUrl.startsWith("https:") && protocol === "http:" && !LOOPBACK.test(hostname);
}

export function tidyAddress(option: string, typed: string): string {
  const url = URL.parse(/^\w+:\/\//.test(typed.trim()) ? typed : `https://${typed.trim()}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search || url.hash) {
    throw new UsageError(`${option} must be a plain address, such as https://example.com.`);
  }
  return (url.origin + url.pathname).replace(/\/+$/, "");
}

/** The forum that the option or the environment names. They must agree. */
export function forumUrlOf({ DISCOURSE_URL }: Environment, typed?: string): string {
  const known = DISCOURSE_URL && tidyAddress("DISCOURSE_URL", DISCOURSE_URL);
  const url = typed === undefined ? known : tidyAddress("--forum", typed);
  if (!url) throw new UsageError("Give the forum's address with --forum.");
  if (known && known !== url) {
    throw new UsageError(
      `This installation belongs to ${known}. For another forum, use another folder. If the ` +
        "forum has moved, change DISCOURSE_URL first.",
    );
  }
  return url;
}

export function addressesOf(
  environment: Environment,
  typed: { forum?: string; url?: string },
): Addresses {
  const forumUrl = forumUrlOf(environment, typed.forum);
  const url = typed.url ?? environment.DOCENT_URL;
  if (!url) throw new UsageError("Give the address where this server will be reached with --url.");
  const addresses = { forumUrl, serverUrl: tidyAddress("--url", url) };
  if (addresses.serverUrl === forumUrl) {
    throw new UsageError("--url is the address of Docent's server, not of the forum.");
  }
  if (isMixedContent(addresses)) {
    throw new UsageError(
      "The forum uses HTTPS, so browsers need --url to begin with https:// too.",
    );
  }
  return addresses;
}
