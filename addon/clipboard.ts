import type { AnswerState } from "./state/answer";

/** How long a copy button shows its outcome. */
export const COPIED_FOR_MS = 2000;

/** False when the browser refuses, as it does on a page without HTTPS. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** As link definitions, the addresses keep the citations working wherever the text is pasted. */
export function copyAnswer({ answer, sources }: AnswerState): Promise<boolean> {
  const links = sources.filter(({ cited, url }) => cited && url);
  const definitions = links.map(({ number, url }) => `[${number}]: ${url}`).join("\n");
  return copyText(`${answer}\n\n${definitions}`.trim());
}
