import { lookup } from "node:dns/promises";
import ipaddr from "ipaddr.js";
import type { Job } from "../job";
import { SiteList } from "../site-list";

/** Gives a host's IP addresses. */
export type Resolve = (host: string) => Promise<string[]>;

const resolveByDns: Resolve = async (host) =>
  (await lookup(host, { all: true })).map(({ address }) => address);

const internalHosts = (job: Job): SiteList => new SiteList(job, "allowed_internal_hosts");

export function removeInternalHosts(job: Job, except?: string): void {
  const list = internalHosts(job);
  const hosts = list.ours.filter((host) => host !== except);
  if (hosts.length === 0) return;
  job.plan.add(`Remove ${hosts.join(", ")} from ${list.name}.`, () => list.remove(hosts));
}

/** Discourse sends no webhook to a private address, unless its host is listed or is the forum's. */
export async function allowServerHost(job: Job, resolve: Resolve = resolveByDns): Promise<void> {
  const { plan } = job;
  const list = internalHosts(job);
  const { hostname } = new URL(job.serverUrl);
  const host = hostname.replace(/^\[|\]$/g, "");
  removeInternalHosts(job, host);
  if (list.items.includes(host) || hostname === new URL(job.admin.forum.url).hostname) return;
  const addresses = await resolve(host).catch(() => []);
  if (addresses.length === 0) {
    return plan.note(`${host} is not in the DNS. The forum refuses the webhook until it is.`);
  }
  if (addresses.some((address) => ipaddr.process(address).range() === "unicast")) return;
  plan.note(
    `${host} is a private address. Members' browsers must be able to reach it, and once it is ` +
      `in ${list.name}, link previews on the forum can fetch pages from any of its ports.`,
  );
  plan.add(`Add ${host} to ${list.name}, so that webhooks reach it.`, () => list.add(host));
}
