import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { UsageError } from "../../failure";
import { type Download, download, isAddress, textOf } from "./download";

const MOST_PAGES = 5000;
const MOST_MAPS = 100;

const addresses = z.array(z.object({ loc: z.string() }).transform(({ loc }) => loc)).default([]);
const siteMap = z.object({
  urlset: z.object({ url: addresses }).optional(),
  sitemapindex: z.object({ sitemap: addresses }).optional(),
});

const isZipped = (type: string): boolean => /^\.gz$|gzip/.test(type);

export const isSiteMap = ({ type }: Download): boolean =>
  /^(\.|text\/|application\/)xml\b/.test(type) || isZipped(type);

async function parse(
  location: string,
  { bytes, type }: Download,
): Promise<z.infer<typeof siteMap>> {
  const { XMLParser } = await import("fast-xml-parser");
  const isArray = (name: string): boolean => name === "url" || name === "sitemap";
  try {
    const xml = textOf({
      type,
      bytes: isZipped(type) ? gunzipSync(bytes, { maxOutputLength: 2 ** 26 }) : bytes,
    });
    const { data } = siteMap.safeParse(new XMLParser({ isArray, removeNSPrefix: true }).parse(xml));
    if (data?.urlset ?? data?.sitemapindex) return data;
    throw new Error("it is not a site map that lists pages");
  } catch (error) {
    throw new UsageError(`${location}: ${(error as Error).message}`);
  }
}

/** A site map on the web speaks only for its own host, and one in a file only for the web. */
export async function pagesOfSiteMap(
  location: string,
  first: Download,
): Promise<{ urls: string[]; skipped: string[] }> {
  const host = isAddress(location) ? new URL(location).host : undefined;
  const skipped: string[] = [];
  const isOwn = (url: string): boolean => {
    const own = isAddress(url) && URL.canParse(url) && (!host || new URL(url).host === host);
    if (!own) skipped.push(`${url}: it is not a page of ${host ?? "the web"}`);
    return own;
  };
  const maps = new Set([location]);
  const urls = new Set<string>();
  for (const map of maps) {
    const { urlset, sitemapindex } = await parse(
      map,
      map === location ? first : await download(map),
    );
    for (const url of urlset?.url.filter(isOwn) ?? []) urls.add(url);
    for (const url of sitemapindex?.sitemap.filter(isOwn) ?? []) maps.add(url);
    if (urls.size > MOST_PAGES || maps.size > MOST_MAPS) {
      throw new UsageError(
        `${location}: it lists more than ${MOST_PAGES} pages or ${MOST_MAPS} site maps`,
      );
    }
  }
  return { urls: [...urls], skipped };
}
