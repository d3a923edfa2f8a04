import markdownIt, { type Env, type StateCore, type StateInline, type Token } from "markdown-it";
import type { Source } from "../../protocol/conversation";
import { mendInline } from "./half-written";
import { breakLongParagraphs } from "./pieces";

export interface ParseEnv extends Env {
  sources: readonly Source[];
  /** The text stops in mid-flow, so its last words may hold unclosed syntax. */
  isOpen: boolean;
  /** The text is a part of a stream, which may take a short cut if it sets `isRough`. */
  isStreamed?: boolean;
  /** The finished text needs parsing as a whole. */
  isRough?: boolean;
}

const CITATION = /\[(\d{1,3}(?: ?[,，、] ?\d{1,3}){0,20})\](?!\()/y;

function citation(state: StateInline, silent: boolean): boolean {
  // A silent call comes from a link that is looking for the end of its label.
  if (silent || state.linkLevel > 0 || state.src[state.pos] !== "[") return false;
  CITATION.lastIndex = state.pos;
  const numbers = CITATION.exec(state.src)?.[1]?.split(/\D+/).map(Number);
  const { sources } = state.env as ParseEnv;
  if (!numbers?.every((number) => sources.some((source) => source.number === number))) return false;
  for (const number of numbers) state.push("citation", "a", 0).content = String(number);
  state.pos = CITATION.lastIndex;
  return true;
}

function mendLastWords({ env, src, tokens }: StateCore): void {
  if (!(env as ParseEnv).isOpen || src.endsWith("\n\n")) return;
  const index = tokens.findLastIndex((token) => token.type === "inline" && token.content !== "");
  const last = tokens[index];
  if (!last) return;
  const lastLine = last.content.slice(last.content.lastIndexOf("\n") + 1);
  if (!src.trimEnd().endsWith(lastLine.trim())) return;
  last.content = mendInline(last.content);
  if (!last.content && tokens[index - 1]?.type === "paragraph_open") tokens.splice(index - 1, 3);
}

const parser = markdownIt({ html: false, linkify: true });
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
// The inline rule finds every address that has a scheme. This one would read each text again.
parser.core.ruler.disable("linkify");
// Addresses are judged once, in links.ts, so that a refused link still shows only its label.
parser.validateLink = (): boolean => true;
parser.inline.ruler.before("link", "citation", citation);
parser.core.ruler.after("block", "pieces", breakLongParagraphs);
parser.core.ruler.after("pieces", "mend", mendLastWords);

export function tokenize(text: string, env: ParseEnv): Token[] {
  return parser.parse(text, env);
}
