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
