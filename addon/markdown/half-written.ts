import remend from "remend";

const ONLY_MARKERS = /^[\s\d>#*+\-_=`~|:.)]*$/;

/** Drops a last line that could still become a list item, fence, rule, heading or table rule. */
export function withoutUndecidedLine(text: string): string {
  const lineStart = text.lastIndexOf("\n") + 1;
  return ONLY_MARKERS.test(text.slice(lineStart)) ? text.slice(0, lineStart) : text;
}

/** A table's first row reads as a paragraph until the line below it arrives. */
const TABLE_HEADER = /(?:^|\n)\|.*$/;
/** The start of a citation, image, autolink, entity or escape; or delimiters with nothing after. */
const UNDECIDED_END = /(?:!?\[[\d ,，、]{0,40}|<[^\s<>]{0,200}|&#?\w{0,10}|\\|[\s*_~`]{1,12})$/;
/** Brackets that the next character may turn into a link. */
const POSSIBLE_LABEL = /!?\[(?![\d ,，、]+\])([^[\]]{0,300})\]$/;
const OPEN_IMAGE = /!(\[[^[\]]{0,300}(?:\]\([^)]{0,2000})?)$/;
/** The commonest syntax. Mending is slow, and most of the time all that there is has been closed. */
const CLOSED_SPAN = /\*\*[^*_~`[]+\*\*|`[^`]+`|\[[^*_~`[\]]*\](?:\([^()]*\)|(?!\())/g;
/** One such span that is still open, with nothing nested in it. */
const OPEN_SPAN = /(?<=^|\s)(?:(\*\*|`)\p{L}[^*_~`[\\\n]*|\[([^*_~`[\]\\]*)(?:\]\([^()]*)?)$/u;

const isSettled = (text: string): boolean => !/[*_~`[]/.test(text.replace(CLOSED_SPAN, ""));

/** Makes the paragraph being written look as it will once its syntax is closed. */
export function mendInline(text: string): string {
  const decided = text
    .replace(TABLE_HEADER, "")
    .replace(UNDECIDED_END, "")
    .replace(UNDECIDED_END, "")
    .replace(POSSIBLE_LABEL, "$1")
    .replace(OPEN_IMAGE, "$1");
  if (isSettled(decided)) return decided;
  const open = OPEN_SPAN.exec(decided);
  const before = decided.slice(0, open?.index);
  if (open && isSettled(before)) return before + (open[2] ?? open[0] + open[1]);
  return remend(decided, {
    linkMode: "text-only",
    comparisonOperators: false,
    htmlTags: false,
    katex: false,
    setextHeadings: false,
    singleTilde: false,
  });
}
