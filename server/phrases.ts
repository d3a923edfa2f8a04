import { type Locale, LOCALES, translate } from "./texts";

const normalised = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\bplease\b|[^\p{L}\p{N}]/gu, "");

export const phrasesOf = (command: string, locale: Locale): string[] =>
  translate(locale, `server.commands.${command}.phrases`).split("|");

/** How much of a text one of the command's set phrases makes up, in any of our languages. */
export function phraseShare(command: string, text: string): number {
  const said = normalised(text);
  const phrases = LOCALES.flatMap((locale) => phrasesOf(command, locale)).map(normalised);
  return Math.max(...phrases.map((it) => (said.includes(it) ? it.length / said.length : 0)));
}
