import { readdir, readFile } from "node:fs/promises";
import { posix } from "node:path";
import MarkdownIt from "markdown-it";
import { packagePath } from "../../server/package-root";
import { addCategory, addTopic, type Forum } from "../forum";
import type { User } from "../forum/records";

export interface Section {
  file: string;
  /** Empty for a page's opening. */
  anchor: string;
  title: string;
  text: string;
}

const LINK = /(!?)\[([^\]]*)\]\((?![a-z]+:)([^)#\s]*)#?([^)\s]*)\)/g;

function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

/** Splits a page at its first- and second-level headings. */
export function sectionsOf(file: string, page: string): Section[] {
  const lines = page.split(/\r?\n/);
  const tokens = new MarkdownIt().parse(page, {});
  const headings = tokens.flatMap(({ type, tag, map }, index) =>
    type === "heading_open" && tag <= "h2" && map
      ? [{ text: tokens[index + 1]?.content.replaceAll("`", "") ?? "", start: map[0], end: map[1] }]
      : [],
  );
  return headings.flatMap(({ text: heading, end }, index) => {
    const text = lines
      .slice(end, headings[index + 1]?.start)
      .join("\n")
      .trim();
    const anchor = index === 0 ? "" : anchorOf(heading);
    const title = index === 0 ? heading : `${headings[0]?.text}: ${heading}`;
    return text ? [{ file, anchor, title, text: unwrapped(text) }] : [];
  });
}

/** A forum shows every line break, so paragraphs that were wrapped by hand are joined again. */
function unwrapped(text: string): string {
  const lines = text.split("\n");
  const paragraphs = new MarkdownIt().parse(text, {}).filter((t) => t.type === "paragraph_open");
  for (const { map } of paragraphs.reverse()) {
    const [start, end] = map ?? [0, 0];
    const joined = lines
      .slice(start, end)
      .join("\n")
      .replace(/\n[\s>]*/g, " ");
    lines.splice(start, end - start, joined);
  }
  return lines.join("\n");
}

async function readManual(): Promise<Section[]> {
  const docs = (await readdir(packagePath("docs"))).map((name) => `docs/${name}`);
  const files = [...(await readdir(packagePath())).filter((name) => name === "README.md"), ...docs];
  const pages = files.filter((file) => file.endsWith(".md"));
  const read = async (file: string): Promise<Section[]> =>
    sectionsOf(file, await readFile(packagePath(file), "utf8"));
  return (await Promise.all(pages.map(read))).flat();
}

/** A topic for each section of the README and the docs, with their links leading to each other. */
export async function addManual(forum: Forum, user: User): Promise<void> {
  const sections = await readManual();
  const { id: categoryId } = addCategory(forum, { name: "Manual", color: "3AB54A" });
  const firstId = forum.lastId("topic") + 1;

  function linked({ file, text }: Section): string {
    return text.replace(LINK, (_, image: string, label: string, path: string, anchor: string) => {
      const target = path ? posix.join(posix.dirname(file), path) : file;
      const inPage = sections.filter((section) => section.file === target);
      const section = inPage.find((candidate) => candidate.anchor === anchor) ?? inPage[0];
      if (image) return "";
      return section ? `[${label}](/t/${firstId + sections.indexOf(section)})` : label;
    });
  }

  for (const [index, section] of sections.entries()) {
    // Each is older than the one before, so that the topic list reads in the manual's order.
    const createdAt = new Date(forum.now() - (index + 1) * 1000).toISOString();
    addTopic(forum, { title: section.title, raw: linked(section), user, categoryId, createdAt });
  }
}
