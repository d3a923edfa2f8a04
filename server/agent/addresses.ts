export const SCHEMES = ["http", "https", "ftp", "upload"];

/** A web or upload address in running text, which may have taken in what follows it. */
export const ADDRESS = String.raw`(?:${SCHEMES.join("|")}):\/\/[^\s<>"\x60\[\]\u3000-\u303f\uff00-\uffef]+`;

const CLOSING_MARKS = ".,;:!?'*_~";
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}].*/u;

/** An address without the punctuation of the sentence around it. */
export function trimAddress(address: string): string {
  const opened = address.split("(").length - 1;
  const balanced = address
    .split(")")
    .slice(0, opened + 1)
    .join(")");
  let end = balanced.length;
  while (end > 0 && CLOSING_MARKS.includes(balanced.charAt(end - 1))) end--;
  return balanced.slice(0, end);
}

/** Chinese and Japanese run on without a space, so an address may end where they begin, or not. */
export function readingsOf(matched: string): [whole: string, short: string] {
  return [trimAddress(matched), trimAddress(matched.replace(UNSPACED, ""))];
}
