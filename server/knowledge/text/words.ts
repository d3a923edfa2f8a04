import { stem } from "porter2";
import { STOP_WORDS } from "./stop-words";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
const WORD = new RegExp(
  `([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+(?:['’][a-z]{1,2}\\b|(?<=\\b[a-z])(?:\\+\\+|#))?`,
  "gu",
);
const UNSPACED_PAIR = new RegExp(`^[${UNSPACED}]{2}$`, "u");
const ASCII_WORD = /[a-z0-9]+(?:['’][a-z]{1,2}\b|(?<=\b[a-z])(?:\+\+|#))?/g;
/** Anything but ASCII and general punctuation. */
const NEEDS_UNICODE = /[\u0080-\u1fff\u2070-\uffff]/;
const LONGEST_WORD = 64;
const MOST_REMEMBERED = 50_000;

const known = new Map<string, string>();

/** The indexed form of a word. It is empty for a stop word. */
function termOf(word: string): string {
  let term = known.get(word);
  if (term === undefined) {
    // A copy, since a slice would keep the whole text that it came from in memory.
    const copy = [...word.slice(0, LONGEST_WORD)].join("");
    const bare = copy
      .replace(/['’].*/, "")
      .replace("++", "plusplus")
      .replace("#", "sharp")
      // The stemmer leaves the plurals of abbreviations, such as "PDFs".
      .replace(/^([b-df-hj-np-tv-xz]+[b-df-hj-np-rtv-xz])s$/, "$1");
    term = STOP_WORDS.has(bare) || /n['’]t$/.test(copy) ? "" : stem(bare);
    if (known.size >= MOST_REMEMBERED) known.clear();
    known.set(copy, term);
  }
  return term;
}

/** Scripts without spaces are indexed as overlapping pairs of characters. */
function addPairs(run: string, terms: string[], withSingles: boolean): void {
  const characters = [...run];
  characters.forEach((character, index) => {
    const next = characters[index + 1];
    if (next) terms.push(character + next);
    if (characters.length === 1 || (withSingles && /\p{sc=Han}/u.test(character))) {
      terms.push(character);
    }
  });
}

function split(text: string, addRun: (run: string, terms: string[]) => void): string[] {
  const terms: string[] = [];
  const addWord = (word: string): void => {
    const term = termOf(word);
    if (term) terms.push(term);
  };
  if (!NEEDS_UNICODE.test(text)) {
    text.toLowerCase().match(ASCII_WORD)?.forEach(addWord);
    return terms;
  }
  const folded = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
  for (const [word, run] of folded.matchAll(WORD)) {
    if (run) addRun(run, terms);
    else addWord(word);
  }
  return terms;
}

/** The terms of a text to index. A Han character can be a word, so each is also a term. */
export function termsOf(text: string): string[] {
  return split(text, (run, terms) => addPairs(run, terms, true));
}

/** Tells which of some terms a text has. It stems only the words that start like one of them. */
export function termFinder(terms: string[]): (text: string) => Set<string> {
  const wanted = new Set(terms);
  // A stem's last letter may not be its word's, as with "happi", and "c++" is spelt out.
  const starts = terms.map((term) => term.replace(/(?<=.)(?:plusplus|sharp|.)$/u, ""));
  const likely = new RegExp(`(?=${starts.join("|")})(?<![a-z0-9])${ASCII_WORD.source}`, "g");
  return (text) => {
    const found = NEEDS_UNICODE.test(text)
      ? termsOf(text)
      : text.toLowerCase().match(likely)?.map(termOf);
    return new Set(found?.filter((term) => wanted.has(term)));
  };
}

/** Whether a pair of characters is most likely just the end or start of one of the other terms. */
export function straddlesWords(term: string, others: string[]): boolean {
  const [first = "", second = ""] = term;
  return (
    UNSPACED_PAIR.test(term) && others.some((it) => it.endsWith(first) || it.startsWith(second))
  );
}

let segmenter: Intl.Segmenter | undefined;

/** The distinct terms of a question. A dictionary finds its words where spaces do not. */
export function questionTerms(text: string): string[] {
  const terms = split(text, (run, found) => {
    segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
    const words = [...segmenter.segment(run)].map(({ segment }) => segment);
    const phrases = words.map((word) => (isFiller(word) ? " " : word)).join("");
    for (const phrase of phrases.split(" ")) addPairs(phrase, found, false);
  });
  return [...new Set(terms)];
}

/** Short words in hiragana alone are particles and endings. */
function isFiller(word: string): boolean {
  return STOP_WORDS.has(word) || /^\p{sc=Hiragana}{1,2}$/u.test(word);
}
