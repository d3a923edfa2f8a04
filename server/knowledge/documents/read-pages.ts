import { basename } from "node:path";
import { UsageError } from "../../failure";
import { ownWords } from "../text/markup";
import { type Download, download, NotFound } from "./download";
import { pageTextOf } from "./page-text";
import { isSiteMap, pagesOfSiteMap } from "./site-map";

const PAGES_AT_ONCE = 4;

export interface Page {
  location: string;
  title: string;
  markdown: string;
}

export interface Pages {
  pages: Page[];
  /** Pages that could not be read this time, but may still exist. */
  unread: string[];
  /** Each page that was left out, with the reason. */
  skipped: string[];
}

async function pageOf(location: string, content: Download): Promise<Page> {
  try {
    const text = await pageTextOf(content);
    // In a post, a comment that is never closed hides the rest. In a file it is just text.
    const closed = Math.max(0, text.markdown.lastIndexOf("-->"));
    const rest = text.markdown.slice(closed).replaceAll("<!--", "<\\!--");
    const markdown = ownWords(text.markdown.slice(0, closed) + rest);
    if (markdown === "") throw new Error("it holds no text");
    const title = text.title?.replace(/\s+/g, " ").trim().slice(0, 255) || basename(location);
    return { location, title, markdown };
  } catch (error) {
    throw new UsageError(`${location}: ${(error as Error).message}`);
  }
}

/** The one page of a file or address, or all the pages that a site map lists. */
export async function readPages(
  location: string,
  onProgress?: (done: number) => void,
): Promise<Pages> {
  const content = await download(location);
  if (!isSiteMap(content))
    return { pages: [await pageOf(location, content)], unread: [], skipped: [] };
  const { urls, skipped } = await pagesOfSiteMap(location, content);
  const read: Pages = { pages: [], unread: [], skipped };
  const waiting = urls.values();
  let finished = 0;
  const readWaiting = async (): Promise<void> => {
    for (const url of waiting) {
      try {
        read.pages.push(await pageOf(url, await download(url)));
      } catch (error) {
        skipped.push((error as Error).message);
        if (!(error instanceof NotFound)) read.unread.push(url);
      }
      onProgress?.(++finished / urls.length);
    }
  };
  await Promise.all(Array.from({ length: PAGES_AT_ONCE }, readWaiting));
  if (read.pages.length > 0) return read;
  throw new UsageError(
    [`${location}: none of its pages could be read`, ...skipped.slice(0, 3)].join("\n"),
  );
}
