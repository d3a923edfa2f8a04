import { type ForumRights, isWithinGroups, mayReadCategory, VISITORS } from "../access/audience";
import { Evidence, type Provenance } from "../agent/evidence";
import type { ToolContext } from "./tool";

// A post or page can tell the model to put what it has read into a query, or to spell it out by its
// choice of links. Models obey such text, so once an answer holds anything private, these rules
// decide what may leave.

interface Exposure {
  /** A tool has returned something that is not known to be public. */
  sawPrivate: boolean;
  /** Pages that an outside search returned. */
  results: Set<string>;
  /** What each outside party has said, and so may be told. */
  said: Map<string, string>;
}

const exposures = new WeakMap<Evidence, Exposure>();
const segmenter = new Intl.Segmenter("und", { granularity: "word" });
const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}ー]+$/u;
const FILLER = /^(?: |\n|["',.?-])$/;
/** Counts and page numbers, which a model has to choose by itself. */
const SMALL_NUMBER = 100;

export function exposureOf({ evidence }: ToolContext): Exposure {
  const exposure = exposures.get(evidence) ?? {
    sawPrivate: false,
    results: new Set(),
    said: new Map(),
  };
  exposures.set(evidence, exposure);
  return exposure;
}

function isPublic(origin: Provenance, rights: ForumRights): boolean {
  if (origin.kind === "topic") return origin.isPublic;
  if (origin.kind === "post") return mayReadCategory(VISITORS, origin.categoryId, rights);
  return !rights.loginRequired && isWithinGroups(VISITORS, origin.groups, rights);
}

export function hasPublicAudience({ audience }: ToolContext, rights: ForumRights): boolean {
  return audience.some(
    (reader) =>
      reader.kind === "visitor" ||
      (reader.kind === "category" && mayReadCategory(VISITORS, reader.categoryId, rights)),
  );
}

export function isPublicPlace(context: ToolContext, rights: ForumRights): boolean {
  return !context.isConfidential && hasPublicAudience(context, rights);
}

/** Whether the model has been shown anything, besides the question, that visitors cannot read. */
export function holdsPrivateText(context: ToolContext, rights: ForumRights): boolean {
  return (
    exposureOf(context).sawPrivate ||
    (context.hasHistory && !isPublicPlace(context, rights)) ||
    context.evidence.provenance.some((origin) => !isPublic(origin, rights))
  );
}

/** The question counts too: by choosing among a post's links, the model could spell it out. */
export function mayChooseLinks(context: ToolContext, rights: ForumRights): boolean {
  return isPublicPlace(context, rights) && !holdsPrivateText(context, rights);
}

/** Whether the model has been shown text that the member did not write, and so may be obeying it. */
export function hasReadOthers(context: ToolContext): boolean {
  const { items, inherited } = context.evidence;
  return (
    !context.isPrivate || items.length + inherited.length > 0 || exposureOf(context).sawPrivate
  );
}

const folded = (text: string): string => text.normalize("NFKC").toLowerCase();

/** Node 20 takes quadratic time over one long text, so it gets short pieces. */
function wordsOf(text: string): string[] {
  const pieces = folded(text).match(/\S{1,500}|\s/gu) ?? [];
  return pieces.flatMap((piece) => Array.from(segmenter.segment(piece), ({ segment }) => segment));
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value === "number") {
    return Number.isInteger(value) && Math.abs(value) <= SMALL_NUMBER ? [] : [String(value)];
  }
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return typeof value === "object" && value ? Object.entries(value).flatMap(textsIn) : [];
}

/** Throws an error that the model can act on, unless the input has only words of these texts. */
export function requireWordsOf(texts: string[], input: unknown): void {
  const source = folded(texts.join("\n"));
  const known = new Set(wordsOf(source));
  // Where words have no spaces, the context decides where they part.
  const isKnown = (word: string): boolean =>
    known.has(word) || FILLER.test(word) || (UNSPACED.test(word) && source.includes(word));
  const foreign = new Set(
    textsIn(input)
      .flatMap(wordsOf)
      .filter((word) => !isKnown(word)),
  );
  if (foreign.size === 0) return;
  throw new Error(
    `To keep private text private, use only words that the member wrote, or ask the member for them. Leave out: ${[...foreign].slice(0, 12).join(", ")}`,
  );
}

function memberWrote(context: ToolContext, address: string): boolean {
  const written = new Evidence();
  written.allowAddressesIn(context.ownWords.join("\n"));
  return written.hasAddress(address);
}

/** Throws unless a request may go to this address. */
export function requireFetchable(address: string, context: ToolContext, rights: ForumRights): void {
  if (!context.evidence.hasAddress(address)) {
    throw new Error(
      "Only an address that the member or a source gave can be opened, letter for letter.",
    );
  }
  const chosenByOthers = exposureOf(context).results.has(address) || memberWrote(context, address);
  if (!chosenByOthers && !mayChooseLinks(context, rights)) {
    throw new Error(
      "To keep private text private, this link is opened only if the member sends it. Ask them to.",
    );
  }
}
