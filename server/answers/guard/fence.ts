const OPENING = /^(?<margin>(?:[ \t>]|[-*+] |\d{1,9}[.)] )*)(?<marks>`{3,}(?!.*`)|~{3,})/;
const CLOSING = /^(?<indent> *)(?<marks>`{3,}|~{3,})\s*$/;
const CONTAINERS = / *(?:> ?|[-*+] |\d+[.)] )/gy;
const QUOTE = /^ {0,3}> ?/;
/** Any more, and a line is indented code or goes on with a paragraph. */
const MOST_INDENT = 3;

const withoutTabs = (text: string): string => text.replaceAll("\t", "    ");

export const looksLikeFence = (line: string): boolean => OPENING.test(line);

/** An open code block, which ends with its closing line or with a quote or list item around it. */
export class Fence {
  /** How each of those begins, outermost first. */
  readonly #containers: string[];
  readonly #indent: number;

  /** `itemIndent` is where the text of the latest list item begins. A deep fence implies one. */
  static openedBy(line: string, itemIndent = MOST_INDENT + 1): Fence | undefined {
    const { margin, marks } = OPENING.exec(line)?.groups ?? {};
    if (margin === undefined || !marks) return undefined;
    return new Fence(withoutTabs(margin), marks, itemIndent);
  }

  private constructor(
    private readonly margin: string,
    private readonly marks: string,
    itemIndent: number,
  ) {
    const item = margin.startsWith(" ".repeat(itemIndent)) ? margin.slice(0, itemIndent) : "";
    const inner = margin.slice(item.length).match(CONTAINERS) ?? [];
    this.#containers = [item, ...inner].filter(Boolean);
    this.#indent = margin.length - this.#containers.join("").length;
  }

  get closingLine(): string {
    return this.margin.replace(/[^ >]/g, " ") + this.marks;
  }

  /** Whether the start of a line leaves it open if the line belongs to the block. */
  isUndecidedBy(start: string): boolean {
    return this.#containers.length > 0 && /^[ \t>]*$/.test(start);
  }

  holds(line: string): boolean {
    return this.#contentOf(line) !== undefined;
  }

  isClosedBy(line: string): boolean {
    const { indent = "", marks = "" } = CLOSING.exec(this.#contentOf(line) ?? "")?.groups ?? {};
    const mostIndent = MOST_INDENT + (this.#indent > MOST_INDENT ? this.#indent : 0);
    return marks.startsWith(this.marks) && indent.length <= mostIndent;
  }

  #contentOf(line: string): string | undefined {
    let rest = withoutTabs(line);
    for (const container of this.#containers) {
      const isQuote = container.includes(">");
      const prefix = isQuote ? QUOTE.exec(rest)?.[0] : rest.slice(0, container.length);
      if (prefix === undefined || (!isQuote && prefix.trim() !== "")) return undefined;
      rest = rest.slice(prefix.length);
    }
    return rest;
  }
}
