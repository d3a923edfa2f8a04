import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import type { Download } from "../../knowledge/documents/download";
import { readCapped } from "./capped-body";
import { MANIFEST } from "../../package-root";

export interface Network {
  lookup(host: string): Promise<LookupAddress[]>;
  isPublic(address: string, host: string): boolean;
}

const MOST_REDIRECTS = 5;
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
}

const INTERNET: Network = {
  lookup: (host) => lookup(host, { all: true }),
  isPublic: isPublicAddress,
};

/** The addresses of a URL's host. Throws unless all of them are on the public internet. */
export async function resolvePublic(url: URL, network = INTERNET): Promise<LookupAddress[]> {
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error("Only plain http and https addresses can be opened.");
  }
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const family = isIP(host);
  const found = family ? [{ address: host, family }] : await network.lookup(host).catch(() => []);
  // One message for both, so that nobody can learn which internal names exist.
  if (found.length === 0 || !found.every(({ address }) => network.isPublic(address, host))) {
    throw new Error(`${host} is not on the public internet.`);
  }
  return found;
}

/** Connects only to the addresses that were checked, so that a name cannot change in between. */
export async function fetchPublic(
  address: string,
  options: { limit: number; signal: AbortSignal; network?: Network },
): Promise<Download> {
  const { limit, signal, network } = options;
  const { Agent, fetch } = await import("undici");
  let url = new URL(address);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const addresses = await resolvePublic(url, network);
    const pinned: LookupFunction = (_host, _options, done) => done(null, addresses);
    const dispatcher = new Agent({ connect: { lookup: pinned, autoSelectFamily: true } });
    try {
      const headers = { "user-agent": `Docent/${MANIFEST.version}` };
      const response = await fetch(url, { dispatcher, headers, signal, redirect: "manual" });
      if (response.ok) return await readCapped(response, limit);
      const location = response.status < 400 && response.headers.get("location");
      if (!location) throw new Error(`${url.host} answered HTTP ${response.status}.`);
      url = new URL(location, url);
    } finally {
      await dispatcher.destroy();
    }
  }
  throw new Error("The address redirects too often.");
}
