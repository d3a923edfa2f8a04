import { COPIED_FOR_MS, copyText } from "../clipboard";
import type { RenderContext } from "./context";

type CodeHost = RenderContext["host"];

/** In characters, as in Discourse's posts. More would hold up the page. */
const LONGEST_HIGHLIGHTED = 30_000;

/** Highlighting replaces the block's nodes, so it waits while any of them is selected. */
export function highlightCode(block: HTMLElement, host: CodeHost, isNew = false): void {
  const code = block.querySelector("code[class]");
  if (!code || !block.isConnected || code.textContent.length > LONGEST_HIGHLIGHTED) return;
  // Asking for the selection forces a layout.
  const selection = isNew ? null : getSelection();
  if (selection?.type === "Range" && selection.containsNode(code, true)) {
    document.addEventListener("selectionchange", () => highlightCode(block, host), { once: true });
    return;
  }
  code.replaceChildren(code.textContent);
  // Code that stays plain is still readable.
  host.highlight(block).catch(() => undefined);
}

export async function copyClickedCode({ target }: Event, host: CodeHost): Promise<void> {
  const button = (target as Element).closest(".docent-code__copy");
  const code = button?.closest(".docent-code")?.querySelector("code");
  const label = button?.firstChild;
  if (!code || !label) return;
  const copied = await copyText(code.textContent.replace(/\n$/, ""));
  label.nodeValue = host.translate(copied ? "answer.copied" : "answer.copy_failed");
  setTimeout(() => (label.nodeValue = host.translate("answer.copy_code")), COPIED_FOR_MS);
}
