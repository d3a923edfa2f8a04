import { type Download, textOf } from "./download";

export interface PageText {
  title?: string;
  markdown: string;
}

function fromMarkdown(text: string): PageText {
  const [frontMatter = "", fields = ""] = /^---\r?\n([\s\S]*?)\n---\r?\n/.exec(text) ?? [];
  const markdown = text.slice(frontMatter.length);
  const title = /^title: *["']?([^\r\n]*?)["']?$/m.exec(fields) ?? /^\s*# +(.+)/.exec(markdown);
  return { title: title?.[1], markdown };
}

async function fromHtml(html: string): Promise<PageText> {
  const { convert } = await import("html-to-text");
  const only = (selector: string): string =>
    convert(html, {
      wordwrap: false,
      baseElements: { selectors: [selector], returnDomByDefault: selector === "body" },
      limits: { maxInputLength: html.length, maxDepth: 200 },
      selectors: [
        ...[
          "nav",
          "footer",
          "img",
          "button",
          "noscript",
          "svg",
          "template",
          "head",
          "[hidden]",
        ].map((skipped) => ({ selector: skipped, format: "skip" })),
        ...["h1", "h2", "h3", "h4", "h5", "h6"].map((heading) => ({
          selector: heading,
          options: { uppercase: false },
        })),
        { selector: "a", options: { ignoreHref: true } },
        {
          selector: "tr",
          format: "block",
          options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
        },
        ...["td", "th"].map((cell) => ({
          selector: cell,
          format: "inlineSurround",
          options: { suffix: " | " },
        })),
      ],
    }).trim();
  return { title: only("title") || only("h1"), markdown: only("main") || only("body") };
}

async function fromPdf(bytes: Buffer): Promise<PageText> {
  const { extractText, getDocumentProxy, getMeta } = await import("unpdf");
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const title: unknown = (await getMeta(pdf)).info["Title"];
    const markdown = (await extractText(pdf)).text.join("\n\n");
    if (markdown.trim() === "") throw new Error("it holds no text; a scanned PDF needs OCR first");
    return { title: typeof title === "string" ? title : undefined, markdown };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** Fails with the reason, as a clause to put after the document's name. */
export async function pageTextOf(download: Download): Promise<PageText> {
  const { bytes, type } = download;
  if (/^(\.|application\/)pdf\b/.test(type)) return fromPdf(bytes);
  if (/^(\.x?html?$|text\/html|application\/xhtml)/.test(type)) return fromHtml(textOf(download));
  if (/^(\.(mdx?|markdown|txt|text)$|text\/|$)/.test(type)) return fromMarkdown(textOf(download));
  throw new Error(`${type} is not Markdown, text, HTML, PDF or a site map`);
}
