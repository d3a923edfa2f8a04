import type { StateCore, Token } from "markdown-it";
import type { ParseEnv } from "./parser";
import type { Origin } from "./tree";

/**
 * A browser lays out a changed paragraph from its first word. One that is longer than this goes on
 * in pieces, each a block of its own, so that only the last is parsed and laid out again.
 */
export const PIECE_LENGTH = 2000;
const ATTEMPTS = 3;

// Each depends on one character past its match at most, so more text never moves a break.
const breakAfter = (end: string): RegExp =>
  new RegExp(`[^]{0,400}?(?:${end})(?=\\S)|[^]{410,800}?\\s(?=\\S)|[^]{810}(?=\\S)`, "uy");
const AFTER_LINE = breakAfter("\\n");
const AFTER_SENTENCE = breakAfter("\\n|[.!?] |[。！？](?![」』”）])");

const CLOSED_BRACKETS = /\[[^[\]]*\](?![([])/g;
const OPENER = /[`[]|[*~](?!\s)|(?<![\p{L}\p{N}])_(?!\s)/u;

/** Whether later text could not change how these tokens read. */
function isClosed(text: string, tokens: Token[]): boolean {
  const opens = ({ type, content }: Token): boolean =>
    type === "text" && OPENER.test(content.replace(CLOSED_BRACKETS, ""));
  return /[\s。！？\p{Script=Han}]$/u.test(text) && !tokens.some(opens);
}

interface Piece {
  length: number;
  tokens: Token[];
}

function firstPiece(text: string, { md, env }: StateCore): Piece | undefined {
  const nextBreak = text.lastIndexOf("\n", PIECE_LENGTH) > 0 ? AFTER_LINE : AFTER_SENTENCE;
  nextBreak.lastIndex = PIECE_LENGTH;
  for (let attempt = 1; nextBreak.test(text); attempt++) {
    const piece: Piece = { length: nextBreak.lastIndex, tokens: [] };
    md.inline.parse(text.slice(0, piece.length), md, env, piece.tokens);
    if (isClosed(text.slice(0, piece.length), piece.tokens)) return piece;
    if (attempt < ATTEMPTS) continue;
    // A stray asterisk must not make a stream slow, nor a break change a finished text.
    if (!(env as ParseEnv).isStreamed) break;
    (env as ParseEnv).isRough = true;
    return piece;
  }
  return undefined;
}

function inPieces(inline: Token, state: StateCore): Token[] {
  let [line = 0] = inline.map ?? [];
  let rest = inline.content;
  let piece = firstPiece(rest, state);
  if (!piece) return [inline];
  // A line can yet become a table's first row, which is not read in pieces.
  if (state.src.includes("|")) (state.env as ParseEnv).isRough = true;
  const tokens: Token[] = [];
  const add = (content: string, children: Token[]): void => {
    const lineEnd = rest.indexOf("\n");
    const fromEnd = (lineEnd < 0 ? rest : rest.slice(0, lineEnd)).trimEnd().length;
    const meta: Origin = { line, fromEnd };
    tokens.push(
      Object.assign(new state.Token("piece_open", "span", 1), { meta }),
      Object.assign(new state.Token("inline", "", 0), { content, children }),
      new state.Token("piece_close", "span", -1),
    );
  };
  for (; piece; piece = firstPiece(rest, state)) {
    add("", piece.tokens);
    line += rest.slice(0, piece.length).split("\n").length - 1;
    rest = rest.slice(piece.length);
  }
  add(rest, []);
  return tokens.map((token) => Object.assign(token, { level: inline.level }));
}

export function breakLongParagraphs(state: StateCore): void {
  if (state.src.length <= PIECE_LENGTH) return;
  state.tokens = state.tokens.flatMap((token) =>
    token.type === "inline" && token.map ? inPieces(token, state) : token,
  );
}
